// The MIME type of a file, from its extension.
import { extname } from 'node:path';
import { lookup } from 'mrmime';

const TYPES_MISSING_FROM_MRMIME: Record<string, string> = { '.ico': 'image/x-icon', '.map': 'application/json' };

export function mimeTypeOf(path: string): string {
  const extension = extname(path).toLowerCase();
  return TYPES_MISSING_FROM_MRMIME[extension] ?? lookup(extension) ?? 'application/octet-stream';
}
