// Tests one subject with an oracle: unchanged (the second time on another port), then with each edit.
import type { Oracle, Outcome } from './oracles.ts';
import { freePorts } from './site.ts';
import { type Edit, type Subject, withApp } from './subject.ts';

export interface Trial {
  subject: Subject;
  /** Whether every replay on the unchanged app passed. Without that, no fault counts as caught. */
  replayed: boolean;
  harmlessPassed: number;
  checks: number[];
  problems: string[];
  /** What caught each fault. */
  catches: string[];
}

const firstLine = (text = ''): string => text.split('\n', 1)[0]!;

export async function runTrial(
  subject: Subject,
  { replays, oracleFor }: { replays: number; oracleFor: (url: string) => Promise<Oracle> | Oracle },
): Promise<Trial> {
  const trial: Trial = { subject, replayed: false, harmlessPassed: 0, checks: [], problems: [], catches: [] };
  const [port, otherPort] = (await freePorts(2)) as [number, number];

  try {
    const oracle = await withApp(subject, port, async (url) => oracleFor(url));
    const ask = (label: string, edit?: Edit, isMoved = false): Promise<Outcome> =>
      withApp(subject, isMoved ? otherPort : port, (url) => oracle.check(url, { label, isMoved }), edit);
    trial.checks = oracle.checks;
    for (let run = 1; run <= replays; run++) {
      const { verdict, why } = await ask(`replay ${run}`, undefined, run === 2);
      if (verdict !== 'PASS') throw new Error(`replay ${run} of the unchanged app is ${verdict}: ${why}`);
    }
    trial.replayed = true;
    for (const fault of subject.faults) {
      const { verdict, why } = await ask(fault.name, fault);
      if (verdict === 'FAIL') trial.catches.push(`"${fault.name}": ${firstLine(why)}`);
      else trial.problems.push(`missed "${fault.name}" (${verdict})`);
    }
    for (const edit of subject.harmless) {
      const { verdict, why } = await ask(edit.name, edit);
      if (verdict === 'PASS') trial.harmlessPassed++;
      else trial.problems.push(`false alarm on "${edit.name}": ${firstLine(why)}`);
    }
  } catch (error) {
    trial.problems.push(firstLine((error as Error).message));
  }
  return trial;
}
