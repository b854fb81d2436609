import { type ArenaRecord, entrantKey } from '../records/record.ts';

/** The normal quantile for 95%. */
const Z = 1.959964;
const PRICED_TOKENS = 1_000_000;

export interface Rate {
  share: number;
  low: number;
  high: number;
}

/** Of some attempts. The means are over those with a verdict, and undefined unless every one of them has the figure. */
export interface Tally {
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

export interface Standing extends Pick<ArenaRecord, 'submitter' | 'agent'> {
  key: string;
  /** Only for an agent with a verdict on every task. Equal rates share a rank. */
  rank?: number;
  overall: Tally;
  /** In the order of the tasks. */
  byTask: (Tally & { records: ArenaRecord[] })[];
}

/** Wilson's score interval, which stays honest at 0%, at 100% and with few attempts. */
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

const weighedTokens = ({ rounds }: ArenaRecord, weights: { input: number; output: number }): number | undefined =>
  sumOf(
    rounds.map(({ tokens }) => (tokens ? tokens.input * weights.input + tokens.output * weights.output : undefined)),
  );

export function tallyOf(records: ArenaRecord[]): Tally {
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
    tokens: mean((record) => weighedTokens(record, { input: 1, output: 1 })),
    dollars: mean((record) => record.price && weighedTokens(record, record.price), PRICED_TOKENS),
    ms: mean(({ rounds }) => sumOf(rounds.map(({ ms }) => ms))),
  };
}

/** Every task weighs the same, so repeating an easy one neither lifts the rate nor narrows the interval much. */
function rateAcross(tallies: Tally[]): Rate | undefined {
  const tried = tallies.filter(({ judged }) => judged > 0);
  const shares = sumOf(tried.map(({ passed, judged }) => passed / judged));
  const effectiveCount = tried.length ** 2 / (sumOf(tried.map(({ judged }) => 1 / judged)) ?? 1);
  return shares === undefined ? undefined : wilson(shares / tried.length, effectiveCount);
}

/** Rounded, since the same shares in another order can sum to another last digit. */
const scoreOf = ({ overall }: Standing): number => Number((overall.rate?.share ?? -1).toFixed(9));
const isComplete = ({ byTask }: Standing): boolean => byTask.every(({ judged }) => judged > 0);

/** Best first, and those without a rank last. */
export function standingsOf(records: ArenaRecord[], taskIds: string[]): Standing[] {
  const entrants = new Map(records.map((record) => [entrantKey(record), record]));
  const standings = [...entrants].map(([key, { submitter, agent }]): Standing => {
    const own = records.filter((record) => entrantKey(record) === key);
    const byTask = taskIds
      .map((id) => own.filter(({ task }) => task.id === id))
      .map((attempts) => ({ ...tallyOf(attempts), records: attempts }));
    return { key, submitter, agent, byTask, overall: { ...tallyOf(own), rate: rateAcross(byTask) } };
  });
  const ranked = standings.filter(isComplete);
  for (const standing of ranked)
    standing.rank = 1 + ranked.filter((other) => scoreOf(other) > scoreOf(standing)).length;
  return standings.toSorted(
    (one, other) =>
      Number(isComplete(other)) - Number(isComplete(one)) ||
      scoreOf(other) - scoreOf(one) ||
      other.overall.judged - one.overall.judged,
  );
}
