// Reads and writes Witness's metadata in a baseline PNG.
import { crc32 } from 'node:zlib';

export const BASELINE_VERSION = 1;

/** What Witness writes into a baseline or a candidate, as a text chunk that picture viewers pass over. */
export interface Stamp {
  version: number;
  /** Only in a candidate: the baseline that it would replace, from the working folder. */
  baseline?: string;
}

const KEYWORD = 'witness\0';
/** The PNG signature and the header chunk, which must come first. */
const HEADER_BYTES = 33;
/** A chunk's length and type, before its data; its checksum follows. */
const CHUNK_LEAD_BYTES = 8;
const CHECKSUM_BYTES = 4;

function stampLength(png: Buffer): number {
  const type = png.toString('latin1', HEADER_BYTES + 4, HEADER_BYTES + CHUNK_LEAD_BYTES + KEYWORD.length);
  return type === `tEXt${KEYWORD}` ? CHUNK_LEAD_BYTES + png.readUInt32BE(HEADER_BYTES) + CHECKSUM_BYTES : 0;
}

export function stamped(png: Buffer, baseline?: string): Buffer {
  const fields = new URLSearchParams({ version: String(BASELINE_VERSION), ...(baseline && { baseline }) });
  const body = Buffer.from(`tEXt${KEYWORD}${fields}`, 'latin1');
  const [length, checksum] = [Buffer.alloc(4), Buffer.alloc(CHECKSUM_BYTES)];
  length.writeUInt32BE(body.length - 'tEXt'.length);
  checksum.writeUInt32BE(crc32(body));
  return Buffer.concat([
    png.subarray(0, HEADER_BYTES),
    length,
    body,
    checksum,
    png.subarray(HEADER_BYTES + stampLength(png)),
  ]);
}

/** A PNG without a stamp, as dsh-verify or an optimiser leaves it, is of version 1. */
export function stampOf(png: Buffer): Stamp {
  const end = HEADER_BYTES + stampLength(png) - CHECKSUM_BYTES;
  const fields = new URLSearchParams(png.toString('latin1', HEADER_BYTES + CHUNK_LEAD_BYTES + KEYWORD.length, end));
  return { version: Number(fields.get('version') ?? 1), baseline: fields.get('baseline') ?? undefined };
}
