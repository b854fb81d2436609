// Replays checks of requests and downloads.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { matchesPattern } from '@witness/shared-schema';
import type { Download } from 'playwright-core';
import { spellingsOf } from '../../spec/address.ts';
import { NoVerdict } from '../../support/errors.ts';
import { quoted } from '../../support/printable.ts';
import { LONGEST_STRETCH_MS } from '../clock.ts';
import { StepFailure } from '../failure.ts';
import type { Exchange } from '../network/traffic.ts';
import { retry } from '../retry.ts';
import type { Handlers, StepRun } from '../step-run.ts';
import { shown } from './text-checks.ts';

const EXCHANGES_NAMED = 5;

function describeExchanges(run: StepRun, exchanges: Exchange[]): string {
  const lines = exchanges.map(
    ({ method, url, status, failure }) => `${method} ${shown(run, url)} (${status ?? failure ?? 'no answer'})`,
  );
  return [...new Set(lines)].slice(0, EXCHANGES_NAMED).join(', ');
}

/** Read as a stream, which also works with a browser on another machine. */
async function contentOf(download: Download): Promise<string> {
  const bytes = Buffer.concat(await (await download.createReadStream()).toArray());
  return legacyHookDecode(bytes);
}

/** Why a download is not the expected one, if it isn't. */
async function faultOf(run: StepRun, download: Download, text: string | undefined): Promise<string | undefined> {
  const failure = await download.failure();
  if (failure) return `its download failed (${failure})`;
  const content = text === undefined ? '' : await contentOf(download);
  return content.includes(text ?? '')
    ? undefined
    : `it holds "${shown(run, content, text)}", not ${quoted(text ?? '')}`;
}

export const trafficChecks: Handlers<'expect_request' | 'expect_download'> = {
  expect_request: ({ url, method, status }, run) =>
    retry(run, async () => {
      const all = [...run.session.traffic.exchanges.values()];
      const toUrl = all.filter((one) => spellingsOf(one.url).some((spelling) => matchesPattern(spelling, url)));
      const isMeant = (one: Exchange): boolean =>
        method ? one.method === method.toUpperCase() : one.method !== 'OPTIONS';
      const answered = toUrl
        .filter(isMeant)
        .filter((one) => (status ? one.status === status : (one.status ?? 400) < 400));
      if (answered.length > 0) return describeExchanges(run, answered);
      const expected = `${method ?? 'a request to'} ${url} answered with ${status ?? 'a status below 400'}`;
      const found = describeExchanges(run, toUrl.length > 0 ? toUrl : all) || 'no request';
      throw new StepFailure({
        detail: `Expected ${expected}; since the last gesture there was ${found}.`,
        expected,
        found,
      });
    }),
  expect_download: ({ name, text }, run) =>
    retry(run, async () => {
      let detail = 'Nothing was downloaded since the last gesture.';
      for (const download of run.session.traffic.downloads) {
        const file = download.suggestedFilename();
        const isNamed = name === undefined || matchesPattern(file, name, { exact: true });
        const fault = isNamed ? await run.guard(faultOf(run, download, text), LONGEST_STRETCH_MS) : `expected ${name}`;
        if (!fault) return file;
        detail = `The file ${file} was offered, but ${fault}.`;
      }
      throw new StepFailure({ detail });
    }).catch((error: unknown) => {
      const { setup, traffic } = run.session;
      if (!(error instanceof StepFailure) || !setup.isStockFirefox || traffic.downloads.length > 0) throw error;
      throw new NoVerdict("No download was seen, but this Firefox doesn't report those of blob: URLs. Use Chromium.");
    }),
};
