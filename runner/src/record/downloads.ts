// Hands the content of downloaded files to the extension, which can't read those that come from a server.
import { stat } from 'node:fs/promises';
import type { Remote } from '@witness/extension/remote';
import { LARGEST_FILE_READ } from '@witness/shared-schema/claims/traffic';
import type { BrowserContext, Download } from 'playwright-core';
import { contentOf } from '../replay/network/sent-request.ts';
import { onEveryPage } from '../replay/tabs.ts';
import { withinTime } from '../support/time-limit.ts';

/** How long stopping waits for a file that is still coming. */
const FINISHING_MS = 1000;

/** Returns the function that waits for the files so far. */
export function shareDownloads(context: BrowserContext, remote: Remote): () => Promise<unknown> {
  const sharing: Promise<void>[] = [];
  async function share(download: Download): Promise<void> {
    const { size } = await stat(await download.path());
    if (size <= LARGEST_FILE_READ) await remote.noteDownload(download.suggestedFilename(), await contentOf(download));
  }
  // A file that failed, or that a driving program took for itself, is checked by its name.
  onEveryPage(context, (page) => page.on('download', (download) => sharing.push(share(download).catch(() => {}))));
  return () => withinTime(FINISHING_MS, Promise.all(sharing));
}
