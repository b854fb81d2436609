import { expect, it } from 'vitest';
import { parseSecrets } from './secrets.ts';

it.each([
  ['WITNESS_A=plain', 'plain'],
  ['  export WITNESS_A = spaced out  \r\nOTHER=1', 'spaced out'],
  ['WITNESS_A=pa#ss=$word # a comment', 'pa#ss=$word'],
  ['WITNESS_A=#1', '#1'],
  ['WITNESS_A= # nothing yet', ''],
  ['WITNESS_A="a \\"b\\" #c\\n\\d" # a comment', 'a "b" #c\n\\d'],
  ["WITNESS_A='as\\nwritten '", 'as\\nwritten '],
  ['WITNESS_A="two\r\nlines"', 'two\nlines'],
  ['$env:WITNESS_A = "PowerShell"', 'PowerShell'],
  ['# WITNESS_A=old\nWITNESS_A=first\nWITNESS_A=last', 'last'],
  ['WITNESS_A=real\nKEY="text\nWITNESS_A=inside another value\n"', 'real'],
])('%j', (text, value) => {
  expect(parseSecrets(text, '.env')).toEqual({ WITNESS_A: value });
});

it.each(['"hunter2', '"hunter"2', '“hunter2”'])('refuses %s by its line, without showing it', (value) => {
  const parse = () => parseSecrets(`A=1\nWITNESS_A=${value}\n`, '.env');
  expect(parse).toThrow(/^\.env:2 {2}The quotes around WITNESS_A (?!.*hunter)/);
});
