// Computes pass rates with confidence intervals, and ranks the agents by them.
import { type ArenaRecord, submissionKey } from '../records/record.ts';

/** The normal quantile for 95%. */
const Z = 1.959964;
const PRICED_TOKENS = 1_000_000;

export interface Rate {
  share: number;
  low: number;
  high: number;
}

/** Totals of some attempts. A mean is over those with a verdict, and undefined unless each of them has a value. */
export interface Stats {
  passed: number;
  /** PASS and FAIL. An ERROR says nothing of the app, so it is counted apart. */
  judged: number;
  errors: number;
  rate?: Rate;
  rounds?: number;
  tokens?: number;
  dollars?: number;
  ms?: number;
}

export interface RankedAgent extends Pick<ArenaRecord, 'submitter' | 'agent'> {
  key: string;
  /** Only for an agent with a verdict on every task. Equal rates share a rank. */
  rank?: number;
  overall: Stats;
  /** In the order of the tasks. */
  byTask: (Stats & { records: ArenaRecord[] })[];
}

/** Wilson's score interval, which stays valid at 0%, at 100% and with few attempts. */
export function wilson(share: number, count: number): Rate {
  const spread = Z ** 2 / count;
  const middle = (share + spread / 2) / (1 + spread);
  const reach = Math.sqrt(spread * share * (1 - share) + spread ** 2 / 4) / (1 + spread);
  return { share, low: Math.max(0, middle - reach), high: Math.min(1, middle + reach) };
}

function sumOf(values: (number | undefined)[]): number | undefined {
  const known = values.filter((value) => value !== undefined);
  return known.length > 0 && known.length === values.length ? known.reduce((sum, value) => sum + value) : undefined;
}

const weightedTokens = ({ rounds }: ArenaRecord, weights: { input: number; output: number }): number | undefined =>
  sumOf(
    rounds.map(({ tokens }) => (tokens ? tokens.input * weights.input + tokens.output * weights.output : undefined)),
  );

export function statsOf(records: ArenaRecord[]): Stats {
  const judged = records.filter(({ verdict }) => verdict !== 'ERROR');
  const passed = judged.filter(({ verdict }) => verdict === 'PASS').length;
  function mean(read: (record: ArenaRecord) => number | undefined, unit = 1): number | undefined {
    const sum = sumOf(judged.map(read));
    return sum && sum / judged.length / unit;
  }
  return {
    passed,
    judged: judged.length,
    errors: records.length - judged.length,
    rate: judged.length > 0 ? wilson(passed / judged.length, judged.length) : undefined,
    rounds: mean(({ rounds }) => rounds.length),
    tokens: mean((record) => weightedTokens(record, { input: 1, output: 1 })),
    dollars: mean((record) => record.price && weightedTokens(record, record.price), PRICED_TOKENS),
    ms: mean(({ rounds }) => sumOf(rounds.map(({ ms }) => ms))),
  };
}

/** Every task weighs the same, so repeating an easy one neither lifts the rate nor narrows the interval much. */
function rateAcross(tallies: Stats[]): Rate | undefined {
  const tried = tallies.filter(({ judged }) => judged > 0);
  const shares = sumOf(tried.map(({ passed, judged }) => passed / judged));
  const effectiveCount = tried.length ** 2 / (sumOf(tried.map(({ judged }) => 1 / judged)) ?? 1);
  return shares === undefined ? undefined : wilson(shares / tried.length, effectiveCount);
}

/** Rounded, since the same shares in another order can sum to another last digit. */
const scoreOf = ({ overall }: RankedAgent): number => Number((overall.rate?.share ?? -1).toFixed(9));
const isComplete = ({ byTask }: RankedAgent): boolean => byTask.every(({ judged }) => judged > 0);

/** Best first, and those without a rank last. */
export function rankAgents(records: ArenaRecord[], taskIds: string[]): RankedAgent[] {
  const entrants = new Map(records.map((record) => [submissionKey(record), record]));
  const ranking = [...entrants].map(([key, { submitter, agent }]): RankedAgent => {
    const own = records.filter((record) => submissionKey(record) === key);
    const byTask = taskIds
      .map((id) => own.filter(({ task }) => task.id === id))
      .map((attempts) => ({ ...statsOf(attempts), records: attempts }));
    return { key, submitter, agent, byTask, overall: { ...statsOf(own), rate: rateAcross(byTask) } };
  });
  const ranked = ranking.filter(isComplete);
  for (const entry of ranked) entry.rank = 1 + ranked.filter((other) => scoreOf(other) > scoreOf(entry)).length;
  return ranking.toSorted(
    (one, other) =>
      Number(isComplete(other)) - Number(isComplete(one)) ||
      scoreOf(other) - scoreOf(one) ||
      other.overall.judged - one.overall.judged,
  );
}
