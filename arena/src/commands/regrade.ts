// The `regrade` command: audits records, and replays each round's app. It changes no record.
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { gradeApp, type GradeOptions } from '../grading/grade.ts';
import { type Audited, auditRecords } from '../records/audit.ts';
import { readRecords, RESULTS_FOLDER } from '../records/store.ts';
import { loadTasks } from '../tasks.ts';
import { shownPath, type CommandContext } from './command.ts';

const EXIT_CODES = { confirmed: 0, outdated: 0, altered: 1, unreadable: 1, differs: 1, error: 2 };
const REPORT = 'report.html';

interface Finding {
  status: keyof typeof EXIT_CODES;
  problems: string[];
  reports?: string[];
}

async function replay(audited: Audited, { out, signal }: GradeOptions): Promise<Finding> {
  if (audited.status !== 'sound') return audited;
  const { file, record, task } = audited;
  const problems: string[] = [];
  const reports: string[] = [];
  for (const [index, { app, grade: stored }] of record.rounds.entries()) {
    if (stored.verdict === 'ERROR') continue;
    const name = `${basename(file, '.json')}-round-${index + 1}`;
    const folder = out && join(out, basename(dirname(file)), name);
    const grade = await gradeApp(task, app, { out: folder, signal });
    // An app that can't be opened has no report.
    if (folder && existsSync(join(folder, REPORT))) reports.push(join(folder, REPORT));
    if (grade.verdict === 'ERROR')
      return { status: 'error', problems: [`Round ${index + 1}: ${grade.error}`], reports };
    if (grade.verdict === stored.verdict) continue;
    const [then, now] = [stored, grade].map(({ verdict, browser }) => `${verdict} in ${browser ?? 'no browser'}`);
    problems.push(`Round ${index + 1} is recorded as ${then}, and is ${now}. ${grade.failures[0]?.detail ?? ''}`);
  }
  return { status: problems.length > 0 ? 'differs' : 'confirmed', problems, reports };
}

export async function regrade(args: string[], { signal, say }: CommandContext): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: { out: { type: 'string' } }, allowPositionals: true });
  const all = auditRecords(readRecords(positionals.length > 0 ? positionals : [RESULTS_FOLDER]), loadTasks());
  if (all.length === 0 && positionals.length > 0) throw new Error(`There is no record in ${positionals.join(', ')}.`);
  const counts = new Map<Finding['status'], number>();
  for (const audited of all) {
    const { status, problems, reports = [] } = await replay(audited, { out: values.out, signal });
    signal.throwIfAborted();
    say(`${status.toUpperCase()} ${shownPath(audited.file)}`);
    for (const problem of problems) say(`  ${problem.trim()}`);
    for (const report of reports) say(`  Report: ${shownPath(report)}`);
    counts.set(status, (counts.get(status) ?? 0) + 1);
  }
  say([...counts].map(([status, count]) => `${count} ${status}`).join(', ') || 'There are no records yet.');
  return Math.max(0, ...[...counts.keys()].map((status) => EXIT_CODES[status]));
}
