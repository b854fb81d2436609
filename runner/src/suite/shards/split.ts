// Splits a suite into shards of about equal duration.
import { createHash } from 'node:crypto';
import { MOST_SHARDS, type Shard, type SpecResult } from '@witness/shared-schema';

export interface Splittable {
  name: string;
  browser?: string;
  viewport?: string;
  sha256?: string;
}

const keyOf = ({ name, browser, viewport }: Splittable): string => `${name}\n${browser ?? ''}${viewport ?? ''}`;
/** By code unit, not by locale, which differs between machines. */
const compare = (one: string, other: string): number => Number(one > other) - Number(one < other);

/** Reads `2/4`. */
export function parseShard(written: string): Pick<Shard, 'index' | 'count'> {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(written.trim())?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count && count <= MOST_SHARDS) return { index, count };
  throw new Error(`--shard must be I/N, such as 2/4, with I from 1 to N and N at most ${MOST_SHARDS}.`);
}

/** How long each spec will take. One that is new, or that never got a verdict, counts as a typical one. */
function weigher(earlier: SpecResult[]): (spec: Splittable) => number {
  const timed = earlier.filter(({ verdict }) => verdict !== 'ERROR');
  const known = new Map(
    timed.flatMap((spec): [string, number][] => [
      [spec.name, spec.ms],
      [keyOf(spec), spec.ms],
    ]),
  );
  const median = timed.map(({ ms }) => ms).sort((one, other) => one - other)[timed.length >> 1] ?? 1;
  return (spec) => Math.max(1, known.get(keyOf(spec)) ?? known.get(spec.name) ?? median);
}

/** One shard's part of a suite: the longest spec first, each to the shard that has the least to do. */
export function splitSuite(
  specs: Splittable[],
  { index, count }: Pick<Shard, 'index' | 'count'>,
  earlier: SpecResult[] = [],
): Shard {
  const weigh = weigher(earlier);
  const loads = Array.from({ length: count }, () => 0);
  const dealt = specs
    .map((spec, position) => ({ position, key: keyOf(spec), sha256: spec.sha256, weight: weigh(spec), to: 0 }))
    .sort((one, other) => other.weight - one.weight || compare(one.key, other.key));
  for (const spec of dealt) {
    spec.to = loads.indexOf(Math.min(...loads));
    loads[spec.to]! += spec.weight;
  }
  const described = dealt.map(({ key, sha256, to }) => JSON.stringify([key, sha256, to])).sort();
  const plan = createHash('sha256')
    .update([count, ...described].join('\n'))
    .digest('hex');
  const positions = dealt.filter(({ to }) => to === index - 1).map(({ position }) => position);
  return { index, count, plan, suiteSize: specs.length, positions: positions.sort((one, other) => one - other) };
}
