// Checks that shard results belong together and are complete.
import type { RunResult, Shard } from '@witness/shared-schema';
import { commitOf, shortCommitOf } from '../../support/commit.ts';

export interface Part {
  name: string;
  run: RunResult;
}

type ShardPart = Part & { shard: Shard };

const MOST_NAMED = 10;

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups.values()];
}

const listed = (items: string[]): string =>
  items.slice(0, MOST_NAMED).join(', ') + (items.length > MOST_NAMED ? ` and ${items.length - MOST_NAMED} more` : '');
const namesOf = (parts: Part[]): string => listed(parts.map(({ name }) => name));

function commitProblems(parts: Part[]): string[] {
  // A run that could not begin has no commit to compare, and says so itself.
  const begun = parts.filter(({ run }) => run.shard || run.specs.length > 0);
  const groups = groupBy(begun, ({ run }) => commitOf(run) ?? '');
  if (groups.length < 2) return [];
  const each = groups.map((group) => `${namesOf(group)} from ${shortCommitOf(group[0]!.run) ?? 'no known commit'}`);
  return [`The results are from different commits: ${each.join('; ')}. Run them all on one.`];
}

/** Checks that the shards of one split cover the whole suite, with each spec once. */
function splitProblems(parts: ShardPart[]): string[] {
  const { count, suiteSize } = parts[0]!.shard;
  const byIndex = groupBy(parts, ({ shard }) => String(shard.index));
  const missing = Array.from({ length: count }, (_, at) => at + 1)
    .filter((index) => !parts.some(({ shard }) => shard.index === index))
    .map((index) => `${index}/${count}`);
  const problems = byIndex
    .filter((group) => group.length > 1)
    .map((group) => `Shard ${group[0]!.shard.index}/${count} is doubled: ${namesOf(group)}. Give it once.`);
  if (missing.length === 1) problems.push(`Shard ${missing[0]} is missing. Run it, and merge again.`);
  if (missing.length > 1) problems.push(`Shards ${listed(missing)} are missing. Run them, and merge again.`);
  const held = parts.reduce((sum, { run }) => sum + run.specs.length, 0);
  if (problems.length > 0 || held === suiteSize) return problems;
  return [`The shards hold ${held} results for a suite of ${suiteSize}.`];
}

function shardProblems(parts: Part[]): string[] {
  const shards = parts.flatMap((part) => (part.run.shard ? { ...part, shard: part.run.shard } : []));
  const splits = groupBy(shards, ({ shard }) => shard.plan);
  const problems = splits.flatMap(splitProblems);
  if (problems.length === 0 || splits.length < 2) return problems;
  const advice = 'Give every shard the same specs, browsers, --durations and N.';
  return [`The shards were not split alike: ${splits.map(namesOf).join('; ')}. ${advice}`, ...problems];
}

function doubledSpecs(parts: Part[]): string[] {
  const specs = parts.flatMap(({ run }) => run.specs);
  const doubled = groupBy(specs, ({ name, browser, viewport, receipt }) =>
    JSON.stringify([name, browser, viewport, receipt.platform]),
  )
    .filter((group) => group.length > 1)
    .map(([spec]) => spec!.name);
  return doubled.length > 0 ? [`Doubled, in one browser and on one platform: ${listed(doubled)}. Give each once.`] : [];
}

/** Every reason why these results don't make one verdict, a sentence each. */
export function mergeProblems(parts: Part[]): string[] {
  const ofShards = shardProblems(parts);
  return [
    ...parts.flatMap(({ name, run }) => (run.error === undefined ? [] : `${name}: ${run.error}`)),
    ...commitProblems(parts),
    ...(ofShards.length > 0 ? ofShards : doubledSpecs(parts)),
  ];
}
