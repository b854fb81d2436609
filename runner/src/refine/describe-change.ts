// Prints a change to a spec as a diff.
import { diffLines } from 'diff';
import colors from 'picocolors';
import { printable } from '../support/printable.ts';
import { describeGroup } from './update/change-groups.ts';
import type { SuiteUpdate } from './update/update.ts';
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

/** Each cause once, with a step before and after; then what is left to do. */
export function describeSuiteUpdate({ groups, specs }: SuiteUpdate, dryRun = false): string {
  const paint = (text: string): string =>
    printable(text)
      .replace(/^ {2}- .*/m, (line) => colors.red(line))
      .replace(/^ {2}\+ .*/m, (line) => colors.green(line));
  const remaining = [...new Set(specs.flatMap((spec) => spec.remaining))];
  const left = remaining.length > 0 ? printable(['Left for you:', ...remaining].join('\n  ')) : [];
  const { length: changed } = specs.filter(({ before, after }) => before !== after);
  const outcome =
    changed === 0
      ? 'No spec has changed.'
      : `${dryRun ? 'Would rewrite' : 'Rewrote'} ${changed} of ${specs.length} specs. Read the changes before you commit them.`;
  return [groups.map(describeGroup).map(paint), left, outcome].flat().join('\n\n');
}
