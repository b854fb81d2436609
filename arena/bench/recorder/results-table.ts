// Formats the benchmark's results as a Markdown table, with a row for each set.
import type { Trial } from './trial.ts';

function spread(counts: number[]): string {
  if (counts.length === 0) return '';
  const sorted = counts.toSorted((a, b) => a - b);
  const median = (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
  return `${median}, ${sorted.at(-1)} (${sorted.length})`;
}

function row(name: string, trials: Trial[]): string[] {
  const sum = (count: (trial: Trial) => number): number => trials.reduce((total, trial) => total + count(trial), 0);
  const checks = trials.flatMap((trial) => trial.checks);
  return [
    name,
    `${sum(({ replayed }) => Number(replayed))}/${trials.length}`,
    `${sum(({ catches }) => catches.length)}/${sum(({ subject }) => subject.faults.length)}`,
    `${sum(({ harmlessPassed }) => harmlessPassed)}/${sum(({ subject }) => subject.harmless.length)}`,
    spread(checks),
    spread(checks.filter((count) => count > 0)),
  ];
}

export function formatResults(sets: Map<string, Trial[]>): string {
  const head = ['Set', 'Replayed', 'Faults caught', 'Harmless edits passed'];
  head.push('Checks a gesture: median, most (gestures)', 'The same, of gestures with checks');
  const rows = [head, head.map(() => '---'), ...[...sets].map(([name, trials]) => row(name, trials))];
  return rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
