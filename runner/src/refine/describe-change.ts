// Prints a change to a spec as a diff.
import { diffLines } from 'diff';
import colors from 'picocolors';
import { printable } from '../support/printable.ts';
import type { SpecChange } from './spec-editor.ts';

/** The lines that differ, why, and what is left to do. */
export function describeSpecChange(
  { name, before, after, changes, remaining, notices = [] }: SpecChange,
  dryRun = false,
): string {
  const difference = diffLines(before, after).flatMap(({ added, removed, value }) => {
    const lines = added || removed ? value.split(/\r?\n/).filter(Boolean) : [];
    return lines.map((line) => (added ? colors.green : colors.red)(`${added ? '+' : '-'} ${printable(line.trim())}`));
  });
  const outcome =
    before === after
      ? `${name} is unchanged.`
      : `${dryRun ? 'Would rewrite' : 'Rewrote'} ${name}. Read the changes before you commit them.`;
  const left = remaining.length > 0 ? ['Left for you:', ...remaining.map((line) => `  ${line}`)] : [];
  const sections = [
    difference,
    changes.map(printable),
    notices.map(printable),
    left.map(printable),
    [printable(outcome)],
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n');
}
