// Writes the output of `export` and `import`.
import type { Notice } from '@witness/shared-schema';
import { colorsFor, formatWarning } from '../report/terminal.ts';
import { reserveFile } from '../support/new-file.ts';

export interface OutputOptions {
  cwd: string;
  out?: string;
  force?: boolean;
  json?: boolean;
}

/** Puts what a conversion made into `--out`, or else on standard output; its notices go to standard error. */
export function writeConversion(
  content: string,
  notices: Record<string, Notice[]>,
  { cwd, out, force, json }: OutputOptions,
): void {
  const file = out === undefined ? null : reserveFile(out, { cwd, force, flag: '--out' })(content);
  if (json) return console.log(JSON.stringify({ file, ...(!file && { content }), ...notices }));
  for (const notice of Object.values(notices).flat()) console.error(formatWarning(notice, colorsFor(process.stderr)));
  process.stdout.write(file ? `Wrote ${out}.\n` : content);
}
