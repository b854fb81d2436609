// The `board` command: writes the leaderboard as a static site. It audits the records, but replays none.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { agentPage, taskPage } from '../board/breakdown-pages.tsx';
import { indexPage } from '../board/index-page.tsx';
import { FILES } from '../board/page.tsx';
import { recordPage } from '../board/record-page.tsx';
import { rankAgents } from '../board/ranking.ts';
import { auditRecords } from '../records/audit.ts';
import { readRecords, RESULTS_FOLDER } from '../records/store.ts';
import { loadTasks } from '../tasks.ts';
import { shownPath, type CommandContext } from './command.ts';

const STYLESHEETS = ['@witness/report-ui/theme.css', '@witness/report-ui/page.css', '../board/board.css'];
const SITE_FILE = /^(index\.html|arena\.css|(task|agent|record)-[\w-]+\.(html|json))$/;

/** An earlier board's pages go, so that a withdrawn record doesn't stay up. Nothing else is touched. */
function writeSite(out: string, site: Map<string, string>): void {
  mkdirSync(out, { recursive: true });
  const earlier = readdirSync(out).filter((name) => SITE_FILE.test(name));
  if (earlier.length > 0 && !existsSync(join(out, FILES.styles))) {
    throw new Error(`${join(out, earlier[0] ?? '')} is not from a board, and would be lost. Give another --out.`);
  }
  for (const name of earlier) rmSync(join(out, name));
  for (const [name, content] of site) writeFileSync(join(out, name), content);
}

export async function board(args: string[], { say }: CommandContext): Promise<number> {
  const { values } = parseArgs({
    args,
    options: { results: { type: 'string', default: RESULTS_FOLDER }, out: { type: 'string', default: 'arena-out' } },
  });
  const tasks = loadTasks();
  const all = auditRecords(readRecords([values.results]), tasks);
  const sound = all.filter((audited) => audited.status === 'sound');
  const leftOut = all.filter((audited) => audited.status !== 'sound');
  const outdated = leftOut.filter(({ status }) => status === 'outdated').length;
  const ranking = rankAgents(
    sound.map(({ record }) => record),
    tasks.map(({ id }) => id),
  );

  const { resolve } = createRequire(import.meta.url);
  const site = new Map([
    [FILES.styles, STYLESHEETS.map((name) => readFileSync(resolve(name), 'utf8')).join('\n')],
    [FILES.index, indexPage(ranking, tasks, outdated)],
  ]);
  for (const [index, task] of tasks.entries()) site.set(FILES.task(task), taskPage(task, index, ranking));
  for (const entry of ranking) site.set(FILES.agent(entry), agentPage(entry, tasks));
  for (const { file, record, task } of sound) {
    site.set(FILES.record(record), recordPage(record, task));
    site.set(FILES.record(record, 'json'), readFileSync(file, 'utf8'));
  }
  writeSite(values.out, site);

  for (const { file, problems } of leftOut) say(`Left out ${shownPath(file)}: ${problems.join(' ')}`);
  say(`Records on the board: ${sound.length}. Open ${shownPath(join(values.out, FILES.index))}`);
  return leftOut.length > outdated ? 1 : 0;
}
