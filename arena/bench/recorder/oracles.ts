// The two ways to decide whether an app works: replay the recorded spec, or run the journey's own assertions.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type BrowserPool, record, runSpecs, type Verdict } from '../../../runner/src/index.ts';
import { personAt, VIEWPORT } from './person.ts';
import type { Subject } from './subject.ts';

const TIMEOUT_MS = 15_000;
/** Shorter, since the self-check waits out the whole timeout for each fault. */
const SELF_CHECK_TIMEOUT_MS = 5000;
/** A person looks at the outcome before stopping the recording. */
const FINAL_PAUSE_MS = 1000;

export interface Outcome {
  verdict: Verdict;
  why?: string;
}

export interface Oracle {
  /** How many checks each recorded gesture got. */
  checks: number[];
  /** Says whether the app at `url` works. `label` names this run; `isMoved` is set when the port is another. */
  check(url: string, run: { label: string; isMoved: boolean }): Promise<Outcome>;
}

export interface OracleOptions {
  pool: BrowserPool;
  pace: number;
  /** Where each subject gets a folder for its spec and reports. */
  folder: string;
}

export const slug = (name: string): string => name.replace(/\W+/g, '-');

/** Records the journey at `url`. The spec, untouched, is then the oracle. */
export async function recordedSpecOracle(subject: Subject, url: string, options: OracleOptions): Promise<Oracle> {
  const { pool, pace, folder } = options;
  const cwd = join(folder, slug(subject.name));
  const recorder = await record(url, { headless: true });
  try {
    await subject.journey(personAt(recorder.page, { pace, timeout: TIMEOUT_MS }));
    await sleep(FINAL_PAUSE_MS);
  } catch (error) {
    await recorder.stop();
    throw error;
  }
  const { spec, gestures, secrets } = await recorder.stop();
  const warnings = gestures.flatMap(({ wording, warnings }) => warnings.map((text) => `${wording}: ${text}\n`));
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, 'spec.json'), spec);
  writeFileSync(join(cwd, 'warnings.txt'), warnings.join(''));
  if (subject.secret && spec.includes(subject.secret)) throw new Error('the password is in the spec');
  const env = Object.fromEntries(secrets.map((name) => [name, subject.secret]));
  return {
    checks: gestures.map(({ checks }) => checks),
    async check(now, { label, isMoved }) {
      const moved = isMoved ? new URL(now).origin : undefined;
      const run = await runSpecs(['spec.json'], { cwd, env, pool, out: slug(label), url: moved });
      const [result] = run.specs;
      const [first] = result?.failed ?? [];
      const why = first ? `step ${first.step}: ${first.detail}` : (result?.error ?? run.error);
      return { verdict: run.verdict, why };
    },
  };
}

/** The journey's own assertions decide, which shows that each fault can be seen and each harmless edit is harmless. */
export function journeyOracle(subject: Subject, { pool, pace }: OracleOptions): Oracle {
  return {
    checks: [],
    async check(url) {
      const context = await (await pool.get('chromium')).newContext({ viewport: VIEWPORT });
      try {
        const page = await context.newPage();
        await page.goto(url);
        await subject.journey(personAt(page, { pace, timeout: SELF_CHECK_TIMEOUT_MS }));
        return { verdict: 'PASS' };
      } catch (error) {
        return { verdict: 'FAIL', why: (error as Error).message };
      } finally {
        await context.close();
      }
    },
  };
}
