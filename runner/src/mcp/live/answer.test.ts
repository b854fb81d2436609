import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fitAnswer } from './answer.ts';

it('stays under 2 KB whatever there is to tell, and accounts for every entry', () => {
  const text = fc.string({ unit: 'binary', maxLength: 900, size: 'max' });
  const list = fc.array(text, { maxLength: 12 });
  const lists = fc.record({ findings: list, errors: list, changed: list, requests: list, controls: list });
  const fields = fc.record({ did: text, url: text, text, picture: text });
  const property = fc.property(fields, lists, (told, given) => {
    const answer = fitAnswer(told, given) as Record<string, string[]> & { omitted?: Record<string, number> };
    expect(Buffer.byteLength(JSON.stringify(answer))).toBeLessThan(2000);
    for (const [name, entries] of Object.entries(given))
      expect((answer[name]?.length ?? 0) + (answer.omitted?.[name] ?? 0)).toBe(entries.length);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
