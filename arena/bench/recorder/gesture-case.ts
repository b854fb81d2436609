// A benchmark case that is one small page, with one thing that recorders get wrong.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { fileReply, type Reply, startSite } from './site.ts';
import type { Subject } from './subject.ts';

export interface GestureCase extends Pick<Subject, 'name' | 'secret' | 'faults' | 'journey'> {
  /** The first page's body. `OTHER_ORIGIN` in it stands for the same server under another host name. */
  page: string;
  /** The bodies of other pages, by path. */
  pages?: Record<string, string>;
  /** Whether the journey ended as it should. */
  works?(page: Page): Promise<boolean>;
  harmless?: Subject['harmless'];
}

/** `/api?ms=300&body=hi` answers late. */
async function answer(pages: Record<string, string>, { pathname, port, searchParams }: URL): Promise<Reply> {
  if (pathname === '/api') {
    await sleep(Number(searchParams.get('ms')));
    return { status: 200, body: searchParams.get('body') ?? '' };
  }
  const body = pages[pathname]?.replaceAll('OTHER_ORIGIN', `http://localhost:${port}`);
  const head = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Case</title>';
  return fileReply(pathname, body && `${head}<body>${body}</body></html>`);
}

export function subjectOfCase(one: GestureCase): Subject {
  const pages = { '/': one.page, ...one.pages };
  return {
    harmless: [],
    ...one,
    start: (port, edit) => startSite({ port, edit, answer: (url) => answer(pages, url) }),
    async journey(person) {
      await one.journey(person);
      await person.see('the journey ended well', async () => one.works?.(person.page) ?? true);
    },
  };
}
