// Makes a picture file into a block of an MCP result, within what models accept.
import { readFile } from 'node:fs/promises';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { PNG } from 'pngjs';

/** Models refuse a larger picture once it is encoded. */
const LARGEST_BYTES = 3_500_000;
/** Claude's API refuses a side above 8,000 pixels, and above this once a conversation holds 20 pictures. */
const LONGEST_SIDE = 2000;

export async function pictureBlocks(path: string): Promise<CallToolResult['content']> {
  const note = (text: string) => ({ type: 'text', text: `${text} See ${path}.` }) as const;
  let bytes: Buffer = await readFile(path);
  const whole = PNG.sync.read(bytes);
  const [width, height] = [Math.min(whole.width, LONGEST_SIDE), Math.min(whole.height, LONGEST_SIDE)];
  const isCut = width < whole.width || height < whole.height;
  if (isCut) {
    const part = new PNG({ width, height });
    PNG.bitblt(whole, part, 0, 0, width, height, 0, 0);
    bytes = PNG.sync.write(part);
  }
  if (bytes.length > LARGEST_BYTES) return [note('The picture is too large to send.')];
  const image = { type: 'image', mimeType: 'image/png', data: bytes.toString('base64') } as const;
  return isCut
    ? [image, note(`This is the top left of a picture of ${whole.width} by ${whole.height} pixels.`)]
    : [image];
}
