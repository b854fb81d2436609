import { expect, it } from 'vitest';
import { splitWords } from './inputs.ts';

it('splits at spaces outside quotes, and expands nothing', () => {
  const words = splitWords(`--strict\n --secrets="my secrets.env" 'a "b"' specs\\*.json $HOME it's`);
  expect(words).toEqual(['--strict', '--secrets=my secrets.env', 'a "b"', 'specs\\*.json', '$HOME', "it's"]);
});
