import type { StepInput } from '@witness/shared-schema';
import { expect, it } from 'vitest';
import { violationsIn } from './guard.ts';
import { readReply } from './read-reply.ts';

const BASE = 'http://localhost:3000';
const CHECK: StepInput = { action: 'expect_visible', selector: 'h1' };
const violations = (step: StepInput) => violationsIn([step, CHECK], `${BASE}/app`, BASE);

it.each<StepInput>([
  { action: 'goto', url: 'http://localhost:3001/' },
  { action: 'goto', url: '//other.test/' },
  { action: 'goto', url: '/\\other.test/' },
  { action: 'goto', url: 'http://localhost:3000@other.test/' },
  { action: 'goto', url: 'file:///notes.txt' },
  { action: 'goto', url: 'blob:http://localhost:3000/1' },
  { action: 'upload', selector: 'input', files: ['.env'] },
  { action: 'include', spec: 'login.json' },
  { action: 'fill', selector: 'input', env: 'WITNESS_PASSWORD' },
  { action: 'capture_baseline' },
  { action: 'wait', ms: 3_000_000 },
])('refuses %j', (step) => expect(violations(step)).toEqual([expect.stringMatching(/^Step 1: /)]));

it.each<StepInput>([
  { action: 'goto', url: `${BASE}/other` },
  { action: 'goto', url: 'about' },
  { action: 'goto', path: '@other.test' },
])('allows %j', (step) => expect(violations(step)).toEqual([]));

it('wants a check of the page', () => {
  expect(violationsIn([{ action: 'expect_console_errors', present: false }], BASE, BASE)[0]).toContain(
    'checks nothing',
  );
});

it.each([
  '{ "steps": [1], "serve": "/" }',
  '[1,]',
  'Here {it} is:\n```json\n{ "steps": [1] } // done\n```\nEnjoy {that}.',
  '<think>{ "steps": [2] }</think> Sure: { "steps": [1] }',
  'Maybe { "steps": [2] }?</think> Sure: { "steps": [1] }',
])('finds the steps in %j', (reply) => expect(readReply(reply)).toEqual({ steps: [1] }));

it.each(['No.', 'null', '{ "steps": [{ "action": "click"'])('finds none in %j', (reply) =>
  expect(readReply(reply)).toBeUndefined(),
);
