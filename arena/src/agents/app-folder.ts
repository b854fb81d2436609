// Writes an app to a folder, and reads its text files back.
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

/** Leaves out dot-files, node_modules and links, which could lead to anything on the machine. */
export async function readApp(folder: string): Promise<App> {
  const files: [string, string][] = [];
  let bytes = 0;
  const paths = globSync('**', { cwd: folder, ignore: '**/node_modules', followSymbolicLinks: false });
  for (const path of paths.toSorted()) {
    // Stops just past the limits, so that grading sees that they were exceeded.
    if (files.length > MAX_FILES || bytes > MAX_BYTES) break;
    const content = await buffer(createReadStream(join(folder, path), { end: MAX_BYTES }));
    if (content.includes(0) || (content.length <= MAX_BYTES && !isUtf8(content))) continue;
    files.push([path, content.toString()]);
    bytes += content.length;
  }
  return Object.fromEntries(files);
}
