// Reports a download that the page starts, with the file's content where the page made it.
import { LARGEST_FILE_READ } from '@witness/shared-schema/claims/traffic';
import type { Gestures } from './gestures.ts';

const LONGEST_PAGE_TEXT = 100_000;

/** A file on a server is left alone: asking for it again could use up a link, or repeat an export. */
async function contentOf(url: string): Promise<string | undefined> {
  if (!/^(blob|data):/.test(url)) return undefined;
  const file = await (await fetch(url)).blob();
  return file.size <= LARGEST_FILE_READ ? file.text() : undefined;
}

/** Call it as the download starts, before the page can revoke its URL. */
export function reportDownload({ send, watcher }: Gestures, name: string, url: string): void {
  const download = { name: name || undefined, shown: document.body?.innerText.slice(0, LONGEST_PAGE_TEXT) };
  const gesture = watcher.current.gesture.id;
  watcher.note();
  // A file that can't be read is checked by its name.
  void contentOf(url)
    .catch(() => undefined)
    .then((text) => send({ type: 'download', gesture, download: { ...download, text } }));
}
