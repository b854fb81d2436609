// One subject's whole trial, as one test, since the snapshot matchers work only inside Playwright Test.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'playwright/test';
import { freePorts } from '../recorder/site.ts';
import { type Edit, type Subject, withApp } from '../recorder/subject.ts';
import { currentJob, type PeerResult, RESULT_FILE } from './job.ts';
import { type Failures, storedBytes } from './matchers.ts';
import { JUDGING_QUIET_MS, recordSnapshots, replaySnapshots, TIMING } from './play.ts';
import { type Setting, SETTINGS } from './settings.ts';

/** Tolerances cost no time, so one setting stands for each matcher. */
const TIMED: Setting[] = ['gestures', 'aria-edited', 'screenshot-100px'];

const job = currentJob();

test(job.subject, async ({ browser }) => {
  const { SETS } = (await import(job.sets)) as { SETS: Record<string, Subject[]> };
  const subject = Object.values(SETS)
    .flat()
    .find(({ name }) => name === job.subject)!;
  const [port, otherPort] = (await freePorts(2)) as [number, number];
  const result: PeerResult = { clean: {}, faults: {}, harmless: {}, bytes: {}, seconds: {} };
  const waits = { quiet: JUDGING_QUIET_MS, timeout: job.timeout };
  const sound = (): Setting[] => SETTINGS.filter((setting) => !result.clean[setting]);
  const replay = (at: number, edit?: Edit): Promise<Failures> =>
    withApp(subject, at, (url) => replaySnapshots({ browser, subject, url }, sound(), waits), edit);

  const moments = await withApp(subject, port, (url) => recordSnapshots({ browser, subject, url }));
  for (const setting of SETTINGS) {
    const sizes = Array.from({ length: moments }, (_, moment) => storedBytes(setting, moment));
    result.bytes[setting] = sizes.reduce((sum, size) => sum + size);
  }
  for (let run = 1; run <= job.replays; run++) Object.assign(result.clean, await replay(run === 2 ? otherPort : port));
  for (const setting of job.isTimed ? TIMED : []) {
    await withApp(subject, port, async (url) => {
      const startedAt = performance.now();
      const failures = await replaySnapshots({ browser, subject, url }, [setting], TIMING);
      if (!failures[setting]) result.seconds[setting] = (performance.now() - startedAt) / 1000;
    });
  }
  for (const kind of job.cleanOnly ? [] : (['faults', 'harmless'] as const)) {
    for (const edit of subject[kind]) result[kind][edit.name] = await replay(port, edit);
  }
  writeFileSync(join(job.folder, RESULT_FILE), JSON.stringify(result, null, 2));
});
