// Writes GitHub Actions workflow commands and output files.
import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { printable } from '../../support/printable.ts';

export interface Annotation {
  level: 'error' | 'warning' | 'notice';
  message: string;
  title?: string;
  /** From the repository's root. */
  file?: string;
  line?: number;
  col?: number;
}

const escaped = (text: string, special: RegExp): string => printable(text).replace(special, encodeURIComponent);

function formatAnnotation({ level, message, ...properties }: Annotation): string {
  const written = Object.entries(properties).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${escaped(String(value), /[%\n:,]/g)}`,
  );
  return `::${[level, written.join(',')].filter(Boolean).join(' ')}::${escaped(message, /[%\n]/g)}`;
}

export const annotate = (annotation: Annotation): void => console.log(formatAnnotation(annotation));

/** The runner obeys lines of the log, so it is told not to while a page's text may be printed. */
export async function withCommandsOff<Value>(work: () => Promise<Value>): Promise<Value> {
  const token = randomUUID();
  console.log(`::stop-commands::${token}`);
  try {
    return await work();
  } finally {
    console.log(`\n::${token}::`);
  }
}

export function appendTo(variable: 'GITHUB_OUTPUT' | 'GITHUB_STEP_SUMMARY', text: string): void {
  const file = process.env[variable];
  if (!file) throw new Error(`${variable} is not set. This script is for the GitHub Action alone.`);
  appendFileSync(file, text);
}

export function setOutputs(outputs: Record<string, string | number>): void {
  const end = randomUUID();
  const entries = Object.entries(outputs).map(([name, value]) => `${name}<<${end}\n${value}\n${end}\n`);
  appendTo('GITHUB_OUTPUT', entries.join(''));
}
