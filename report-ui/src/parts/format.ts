// Formats counts, durations, percentages, commands and links.
import type { Place, Receipt } from '@witness/shared-schema';

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const placeText = ({ file, line }: Place): string => `${file}:${line}`;

export function duration(ms: number): string {
  if (Math.round(ms) < 1000) return `${Math.round(ms)} ms`;
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? `${(ms / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** Rounded down, so that only a perfect score reads 100%. The epsilon keeps 0.29 from reading 28%. */
export const percent = (share: number): string => `${Math.floor(share * 100 + 1e-9)}%`;

const shellQuote = (word: string): string => (/^[\w./@:-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

export const WITHHELD = '<withheld>';

/** Without `--no`, npx would fetch a stranger's package named witness wherever ours is not installed. */
export function runCommand(file: string, command = 'run', flags: Receipt['flags'] = {}): string {
  const words = Object.entries(flags).flatMap(([name, value]) =>
    value === true ? `--${name}` : [`--${name}`, String(value ?? WITHHELD)],
  );
  return ['npx --no -- witness', ...[command, '--spec', file, ...words].map(shellQuote)].join(' ');
}

/** A relative path as an href: no file name can be taken for a scheme, a host, a query or a fragment. */
export const hrefOf = (path: string): string => path.replace(/^\/+/, '/').split('/').map(encodeURIComponent).join('/');
