// Replays file uploads.
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Step } from '@witness/shared-schema';
import type { FileChooser } from 'playwright-core';
import { fileUnder } from '../../spec/address.ts';
import { NoVerdict } from '../../support/errors.ts';
import { StepFailure } from '../failure.ts';
import type { Handler, StepRun } from '../step-run.ts';
import { act, reach, whenReady } from './act.ts';

interface Payload {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

/** Playwright's limit for content that it is handed; a path has none. */
const LARGEST_PAYLOAD_BYTES = 50 * 1024 * 1024;

type Files = Step<'upload'>['files'];

async function payloadOf(file: Files[number], cwd: string): Promise<Payload> {
  const { mimeTypeOf } = await import('../../support/mime-type.ts');
  if (typeof file !== 'string') {
    return {
      name: file.name,
      mimeType: file.type ?? mimeTypeOf(file.name),
      buffer: Buffer.from(file.base64, 'base64'),
    };
  }
  const path = await fileUnder(cwd, file);
  const stats = await stat(path);
  if (!stats.isFile() || stats.size > LARGEST_PAYLOAD_BYTES)
    throw new NoVerdict(`${file} is not a file of at most 50 MB.`);
  return { name: basename(file.replaceAll('\\', '/')), mimeType: mimeTypeOf(file), buffer: await readFile(path) };
}

async function dropOn(run: StepRun, payloads: Payload[]): Promise<void> {
  const files = payloads.map(({ name, mimeType, buffer }) => ({
    name,
    type: mimeType,
    base64: buffer.toString('base64'),
  }));
  await reach(run);
  await whenReady(run, async () => {
    if (!(await run.ask('dropFiles', files)))
      throw new StepFailure({ detail: `${run.subject} does not take dropped files.` });
  });
}

async function openChooser(run: StepRun): Promise<FileChooser> {
  await reach(run, { enabled: true });
  const page = run.page();
  let chooser: FileChooser | undefined;
  const keep = (opened: FileChooser): void => void (chooser = opened);
  page.on('filechooser', keep);
  try {
    await act(run, (timeout) => run.locator().click({ timeout }));
    return await whenReady(run, async () => {
      if (!chooser) throw new StepFailure({ detail: `A click on ${run.subject} opened no file chooser.` });
      return chooser;
    });
  } finally {
    page.off('filechooser', keep);
  }
}

export const upload: Handler<'upload'> = async ({ files, drop }, run) => {
  const { cwd } = run.session.setup.options;
  if (drop) return dropOn(run, await Promise.all(files.map((file) => payloadOf(file, cwd))));
  const chosen = files.every((file) => typeof file === 'string')
    ? await Promise.all(files.map((file) => fileUnder(cwd, file)))
    : await Promise.all(files.map((file) => payloadOf(file, cwd)));
  const { isFileInput } = await whenReady(run, async () => {
    if (!(await run.ask('enabled'))) throw new StepFailure({ detail: `${run.subject} is disabled.` });
    return run.ask('nature');
  });
  const chooser = isFileInput ? undefined : await openChooser(run);
  return act(
    run,
    (timeout) => chooser?.setFiles(chosen, { timeout }) ?? run.locator().setInputFiles(chosen, { timeout }),
  );
};
