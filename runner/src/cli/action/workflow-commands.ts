// Writes the Action's annotations and outputs, and keeps a page's text from passing for a workflow command.
import { randomUUID } from 'node:crypto';
import { type AnnotationProperties, error, notice, setOutput, warning } from '@actions/core';
import { printable } from '../../support/printable.ts';

export interface Annotation extends AnnotationProperties {
  level: 'error' | 'warning' | 'notice';
  message: string;
}

export function annotate({ level, message, title = '', file = '', ...place }: Annotation): void {
  ({ error, warning, notice })[level](printable(message), { ...place, title: printable(title), file: printable(file) });
}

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

export function setOutputs(outputs: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(outputs)) setOutput(name, value);
}
