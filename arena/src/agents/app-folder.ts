import { isUtf8 } from 'node:buffer';
import { createReadStream, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { globSync } from 'tinyglobby';
import { type App, MAX_BYTES, MAX_FILES } from '../static-app.ts';

export function writeApp(folder: string, app: App): void {
  mkdirSync(folder, { recursive: true });
  for (const [path, text] of Object.entries(app)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/**
 * The text files of a folder, but for dot-files, node_modules and links, which could lead to anything on the machine.
 * It stops just past an app's limits, so that grading sees that they were passed.
 */
export async function readApp(folder: string): Promise<App> {
  const files: [string, string][] = [];
  let bytes = 0;
  for (const path of globSync('**', {
    cwd: folder,
    ignore: '**/node_modules',
    followSymbolicLinks: false,
  }).toSorted()) {
    if (files.length > MAX_FILES || bytes > MAX_BYTES) break;
    const content = await buffer(createReadStream(join(folder, path), { end: MAX_BYTES }));
    if (content.includes(0) || (content.length <= MAX_BYTES && !isUtf8(content))) continue;
    files.push([path, content.toString()]);
    bytes += content.length;
  }
  return Object.fromEntries(files);
}
