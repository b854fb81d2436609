import fc from 'fast-check';
import { expect, it } from 'vitest';
import { specResult } from '../../../test/support/results.ts';
import { parseShard, splitSuite } from './split.ts';

const suite = fc.uniqueArray(
  fc.record({ name: fc.string({ minLength: 1 }), ms: fc.integer({ min: 1, max: 60_000 }) }),
  {
    selector: ({ name }) => name,
    maxLength: 30,
  },
);
const shardsOf = (specs: { name: string }[], count: number, earlier = [] as ReturnType<typeof specResult>[]) =>
  Array.from({ length: count }, (_, at) => splitSuite(specs, { index: at + 1, count }, earlier));

it('deals every spec once, whatever their order, and no shard gets more than one spec ahead', () => {
  const property = fc.property(suite, fc.integer({ min: 1, max: 8 }), (specs, count) => {
    const earlier = specs.map(({ name, ms }) => specResult(name, { ms }));
    const dealt = (given: typeof specs) =>
      shardsOf(given, count, earlier).map(({ plan, positions }) => ({
        plan,
        held: new Set(positions.map((at) => given[at]!)),
      }));
    const shards = dealt(specs);
    expect(dealt(specs.toReversed())).toEqual(shards);
    expect(new Set(shards.map(({ plan }) => plan)).size).toBe(1);
    expect(shards.flatMap(({ held }) => [...held].map(({ name }) => name)).sort()).toEqual(
      specs.map(({ name }) => name).sort(),
    );
    const loads = shards.map(({ held }) => [...held].reduce((sum, { ms }) => sum + ms, 0));
    expect(Math.max(...loads) - Math.min(...loads)).toBeLessThanOrEqual(Math.max(0, ...specs.map(({ ms }) => ms)));
  });
  fc.assert(property, { seed: 8, numRuns: 50 });
});

it('deals in turn without times, and gives a long spec a shard of its own with them', () => {
  const specs = ['a', 'b', 'c', 'new'].map((name) => ({ name }));
  const earlier = [specResult('a', { ms: 100 }), specResult('b', { ms: 9000 }), specResult('c', { ms: 200 })];
  const [plain, timed] = [shardsOf(specs, 2), shardsOf(specs, 2, earlier)];
  expect(plain.map(({ positions }) => positions.join())).toEqual(['0,2', '1,3']);
  expect(timed.map(({ positions }) => positions.join())).toEqual(['1', '0,2,3']);
  expect(timed[0]!.plan).not.toBe(plain[0]!.plan);
});

it('has another plan for a spec that changed', () => {
  const planOf = (sha256: string) => splitSuite([{ name: 'a', sha256 }], { index: 1, count: 2 }).plan;
  expect(planOf('1')).not.toBe(planOf('2'));
});

it.for(['2', '0/2', '3/2', '1/0', '-1/2', '1.5/2', '1/2/3', '1/1001'])('refuses the shard %s', (written) => {
  expect(() => parseShard(written)).toThrow('--shard must be I/N');
});
