// Replays checks of requests and downloads.
import { matchesPattern, type Step } from '@witness/shared-schema';
import { faultInFile } from '@witness/shared-schema/claims/traffic';
import type { Download } from 'playwright-core';
import { NoVerdict } from '../../support/errors.ts';
import { quoted } from '../../support/printable.ts';
import { LONGEST_STRETCH_MS } from '../clock.ts';
import { StepFailure } from '../failure.ts';
import { contentOf } from '../network/sent-request.ts';
import { expectRequest } from './request-check.ts';
import { retry } from '../retry.ts';
import type { Handlers, StepRun } from '../step-run.ts';
import { shown } from './text-checks.ts';

/** Why a download is not the expected one, if it isn't. */
async function faultOf(run: StepRun, download: Download, step: Step<'expect_download'>): Promise<string | undefined> {
  const failure = await download.failure();
  if (failure) return `its download failed (${failure})`;
  const { text = '', format, columns, keys, rows, values } = step;
  const content = text || format || columns || keys || rows || values ? await contentOf(download) : '';
  if (!content.includes(text)) return `it holds "${shown(run, content, text)}", not ${quoted(text)}`;
  return faultInFile(content, step, run.session.redact);
}

export const trafficChecks: Handlers<'expect_request' | 'expect_download'> = {
  expect_request: expectRequest,

  expect_download: (step, run) =>
    retry(run, async () => {
      const { name } = step;
      let detail = 'Nothing was downloaded since the last gesture.';
      for (const download of run.session.traffic.downloads) {
        const file = download.suggestedFilename();
        const isNamed = name === undefined || matchesPattern(file, name, { exact: true });
        const fault = isNamed ? await run.guard(faultOf(run, download, step), LONGEST_STRETCH_MS) : `expected ${name}`;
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
