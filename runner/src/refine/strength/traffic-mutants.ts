// Watches and breaks what leaves the page: its requests, the fields of its writes, and its downloads.
import { Readable } from 'node:stream';
import type { StepInput } from '@witness/shared-schema';
import { callsOf, claimDownload, READING_METHODS } from '@witness/shared-schema/claims/traffic';
import type { Mask } from '@witness/shared-schema/secrets';
import type { Download, Request } from 'playwright-core';
import { contentOf } from '../../replay/network/sent-request.ts';

/** The same for a request in every run: no port of a served folder, no query, no id. */
export function nameOfRequest(request: Request, base: string | undefined): string | undefined {
  const isData = /^(fetch|xhr)$/.test(request.resourceType()) || !READING_METHODS.has(request.method());
  if (!isData || !/^https?:/.test(request.url())) return undefined;
  const { origin, pathname } = new URL(request.url());
  const path = pathname.replace(/(?<=\/)(\d+|(?=[^/]*\d)[\w-]{12,})(?=\/|$)/g, '*');
  return `${request.method()} ${base && origin === new URL(base).origin ? '' : origin}${path}`;
}

export interface SentField {
  request: string;
  name: string;
  value: string;
}

/** The fields of a JSON or form body that hold what the journey typed. */
export function typedFieldsOf(request: Request, name: string, typed: string[]): SentField[] {
  const body = request.postData() ?? '';
  return callsOf(request.url(), body)
    .flatMap(({ fields }) => fields)
    .flatMap(([field, value]) =>
      value && typed.includes(value) && withoutValue(body, value) !== body ? { request: name, name: field, value } : [],
    );
}

export function withoutValue(body: string, value: string): string {
  try {
    let isFound = false;
    const kept: unknown = JSON.parse(body, (_name, each: unknown) =>
      typeof each !== 'object' && String(each) === value ? void (isFound = true) : each,
    );
    return isFound ? JSON.stringify(kept ?? null) : body;
  } catch {
    // It is a form, or else no part of it will match.
    return body
      .split('&')
      .filter((pair) => [...new URLSearchParams(pair).values()][0] !== value)
      .join('&');
  }
}

/** A page doesn't show these, so each is noted as a fact whose value is the check that asserts it. */
export const SENT = 'sent ';
export const FILE = 'file';

export function sentFact({ request, name, value }: SentField): Record<string, string> {
  const [method, path] = request.split(' ');
  const check: StepInput = { action: 'expect_request', method, path, fields: { [name]: value }, reason: 'it is sent' };
  return { [SENT + name]: JSON.stringify(check) };
}

export async function fileFact(download: Download, mask: Mask): Promise<Record<string, string>> {
  const text = (await download.failure()) ? '' : await contentOf(download);
  const circumstances = { now: new Date(), locale: 'en-US', host: '', typed: [] };
  const check = claimDownload({ name: download.suggestedFilename(), text }, circumstances, mask);
  return text ? { [FILE]: JSON.stringify(check) } : {};
}

/** A file may come from a server, a blob or a worker, so it is emptied where checks read it. */
export function emptyDownload(download: Download): void {
  download.createReadStream = async () => Readable.from([]);
}
