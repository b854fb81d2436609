// Lists a page's controls and texts, for `gen` and `inspect_page`.
import { mapStrings, maskAll } from '@witness/shared-schema/secrets';
import { clipped } from '../../support/printable.ts';
import { maskOf } from '../page-secrets.ts';
import type { ControlFacts, Inspection, TextFacts } from '@witness/extension/page';
import type { Frame, Page } from 'playwright-core';
import { pageModule, selectorsToFrame } from '../page-agent.ts';
import { ignoreIfPageGone } from '../page-gone.ts';
import { matchesOf } from './matches.ts';
import { answered } from './visit.ts';

const MOST_FRAMES = 4;
const LONGEST_NAME = 80;
const LONGEST_TEXT = 4000;

type Framed<Facts> = Facts & { frame?: string[] };

export interface PageFacts {
  url: string;
  title: string;
  controls: Framed<ControlFacts>[];
  texts: Framed<TextFacts>[];
  omitted: number;
  text: string;
}

async function readFrame(frame: Frame, most: number, within?: string): Promise<Inspection> {
  const [root] = await matchesOf(frame, within ?? 'body');
  if (!root && within) throw new Error(`Nothing matches ${within}. Leave it out to see the whole page.`);
  if (!root) return { controls: [], texts: [], omitted: 0, text: '' };
  return answered(pageModule(frame, 'inspect').inspect(root, most));
}

/** What can be acted on and checked in a page and its frames, each with a selector that was seen to match it alone. Secrets are masked. */
export async function readPage(page: Page, { most, within }: { most: number; within?: string }): Promise<PageFacts> {
  const facts: PageFacts = {
    url: page.url(),
    title: await answered(page.title()),
    ...(await readFrame(page.mainFrame(), most, within)),
  };
  const inner = within ? [] : page.frames().filter((frame) => frame.parentFrame() && frame.url() !== '');
  for (const frame of inner.slice(0, MOST_FRAMES)) {
    try {
      if (!(await answered((await frame.frameElement()).isVisible()))) continue;
      const [path, { controls, texts, omitted }] = await Promise.all([
        answered(selectorsToFrame(frame)),
        readFrame(frame, most / 2),
      ]);
      facts.controls.push(...controls.map((control) => ({ ...control, frame: path })));
      facts.texts.push(...texts.map((text) => ({ ...text, frame: path })));
      facts.omitted += omitted;
    } catch (error) {
      // A frame that is replaced or hangs meanwhile, such as an advert, is left out.
      ignoreIfPageGone(error);
    }
  }
  const { controls, texts, text, ...rest } = maskAll(facts, maskOf(page.context()));
  const parts = mapStrings({ controls, texts }, (each, field) =>
    field === 'selector' || field === 'frame' ? each : clipped(each, LONGEST_NAME),
  );
  return { ...rest, ...parts, text: text.slice(0, LONGEST_TEXT) };
}
