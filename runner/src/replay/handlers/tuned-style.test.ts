import { expect, test } from 'vitest';
import { isTunedShade } from './tuned-style.ts';

test.each([
  ['a pale highlight on grey, a little darker', 'rgb(213, 224, 250)', 'rgb(221, 221, 255)', 'rgb(238, 238, 238)', true],
  ['another red', 'rgb(200, 30, 30)', 'rgb(220, 38, 38)', 'rgb(0, 0, 0)', true],
  ['pale red for pale green', 'rgb(255, 221, 221)', 'rgb(221, 255, 221)', 'rgb(255, 255, 255)', false],
  ['halfway back', 'rgb(238, 238, 255)', 'rgb(221, 221, 255)', 'rgb(255, 255, 255)', false],
  ['the colour from before', 'rgb(238, 238, 238)', 'rgb(221, 221, 255)', 'rgb(238, 238, 238)', false],
  ['no colour', 'rgba(0, 0, 0, 0)', 'rgb(250, 250, 250)', 'rgb(0, 0, 0)', false],
])('%s', (_name, found, expected, was, isTuned) => {
  expect(isTunedShade(found, expected, was)).toBe(isTuned);
});
