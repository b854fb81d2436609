import type { StepInput } from '@witness/shared-schema';
import { describe, expect, it } from 'vitest';
import { applyEdit, type Edit, moved } from './edits.ts';
import { exportSpec, toSpec } from './export.ts';
import { importSpec } from './import.ts';
import type { Recording } from './model.ts';
import { reduce } from './reduce.ts';
import { countRepeats } from './repeats.ts';

const open = { action: 'goto', path: '/' } as const;
const click = (selector: string) => ({ action: 'click', selector }) as const;
const reads = (text: string) => ({ action: 'expect_text', selector: '#out', text }) as const;
const typed = (text: string) => ({ action: 'fill', selector: '#in', text }) as const;

/** An entry's id is its step's number. */
const recordingOf = (...steps: StepInput[]) =>
  importSpec(JSON.stringify({ base: 'http://localhost', steps }), 'a.json', 'id', 100);
const after = (recording: Recording, ...edits: Edit[]) => toSpec(edits.reduce(applyEdit, recording)).steps;

describe('moving and removing', () => {
  const answer = { action: 'answer_dialog', accept: true } as const;
  const recording = recordingOf(open, click('#a'), answer, reads('gone'), click('#b'));

  it('takes a gesture along with its dialog and its checks', () => {
    expect(after(recording, { type: 'move', entry: 5, by: -1 })).toEqual([
      open,
      click('#b'),
      click('#a'),
      answer,
      reads('gone'),
    ]);
    expect(after(recording, { type: 'remove', at: { entry: 2 } })).toEqual([open, click('#b')]);
  });

  it('puts nothing before the first step, past the last, or between a gesture and its dialog', () => {
    for (const [id, by] of [
      [1, 1],
      [2, -1],
      [5, 1],
      [3, 1],
    ] as const)
      expect(moved(recording.entries, id, by)).toBeUndefined();
  });

  it('undoes an edit without losing what was recorded since', () => {
    const edited = applyEdit(recording, { type: 'remove', at: { entry: 5 } });
    edited.entries.push({ id: 200, step: click('#new'), checks: [], warnings: [] });
    expect(after(edited, { type: 'restore', earlier: recording }).slice(-2)).toEqual([click('#b'), click('#new')]);
  });
});

describe('changing a step', () => {
  it('keeps the old selector on offer, and never falls back on the new one', () => {
    const recording = recordingOf(open, { ...click('#a'), fallbacks: ['#b', '#c'] });
    const { entries } = applyEdit(recording, {
      type: 'change',
      at: { entry: 2 },
      step: { ...click('#b'), fallbacks: ['#b', '#c'] },
    });
    expect(entries[1]).toMatchObject({ step: { selector: '#b', fallbacks: ['#c'] }, alternatives: ['#a', '#c'] });
  });

  it('carries a new text into later checks and selectors, by whole words', () => {
    const recording = recordingOf(
      open,
      reads('li'),
      typed('li'),
      reads('li, lid'),
      click('li:has-text("li")'),
      typed('li'),
    );
    expect(countRepeats(recording.entries, 3, 'li')).toBe(2);
    expect(after(recording, { type: 'change', at: { entry: 3 }, step: typed('a "$&"'), everywhere: true })).toEqual([
      open,
      reads('li'),
      typed('a "$&"'),
      reads('a "$&", lid'),
      click(String.raw`li:has-text("a \"$&\"")`),
      typed('li'),
    ]);
  });

  it('carries a new text into the items of a list, as a pattern', () => {
    const lists = (item: string) => ({
      action: 'expect_list' as const,
      selector: 'main',
      items: ['Tea', item],
      without: [`Old ${item}`],
    });
    const edit = { type: 'change', at: { entry: 2 }, step: typed('5 * 2'), everywhere: true } as const;
    expect(after(recordingOf(open, typed('Milk'), lists('Milk')), edit).at(-1)).toEqual(lists('5 \\* 2'));
  });

  it('takes a secret out of every step, and warns where it cannot', () => {
    const holds = { action: 'expect_value', selector: '#in', value: 'tulip-9' } as const;
    const recording = recordingOf(
      open,
      typed('tulip-9'),
      holds,
      reads('Key tulip-9 saved'),
      typed('tulip-9'),
      click('text="tulip-9"'),
    );
    const secret = { action: 'fill', selector: '#in', env: 'WITNESS_KEY' } as const;
    const hidden = applyEdit(recording, { type: 'change', at: { entry: 2 }, step: secret });
    expect(toSpec(hidden).steps.slice(1, -1)).toEqual([
      secret,
      { action: 'expect_value', selector: '#in', env: 'WITNESS_KEY' },
      { action: 'expect_text', selector: '#out', pattern: 'Key * saved' },
      secret,
    ]);
    expect(hidden.entries.map(({ warnings }) => warnings.length)).toEqual([0, 0, 0, 1]);
  });
});

it('stops excusing a known error, and stops saying that it is known', () => {
  const known = { kind: 'request', method: 'GET', path: '/ads.js', status: 404 } as const;
  const warned = reduce(recordingOf(open), { type: 'known-error', known }, { source: '0/a', tab: 0, frame: [] });
  expect([toSpec(warned).known, warned.entries[0]?.warnings.length]).toEqual([[known], 1]);
  const heeded = applyEdit(warned, { type: 'forget-known', known });
  expect([toSpec(heeded).known, heeded.entries[0]?.warnings.length]).toEqual([undefined, 0]);
});

it("stops ignoring a pattern of an imported spec's", () => {
  const ignoring = { ...recordingOf(open), settings: { ignore: ['/ads.js'] } };
  expect(toSpec(applyEdit(ignoring, { type: 'stop-ignoring', pattern: '/ads.js' })).ignore).toBeUndefined();
});

describe('importing', () => {
  const noErrors = (what: string) => ({ action: `expect_${what}_errors`, present: false });

  it.each([
    [[]],
    [[noErrors('console')]],
    [[noErrors('console'), noErrors('network')]],
    [[noErrors('network'), noErrors('console')]],
  ])('exports the same spec again, with the closing checks %j', (closing) => {
    const spec = {
      version: 2,
      title: 'T',
      serve: 'site',
      timeout: 9,
      steps: [{ ...open, comment: 'hi' }, reads('a'), ...closing],
    };
    expect(JSON.parse(exportSpec(importSpec(`\ufeff${JSON.stringify(spec)}`, 'a.json', 'id', 1)))).toEqual(spec);
  });

  it('names the place of a problem', () => {
    expect(() => importSpec('{ "steps": [\n{ "action": "clik" }] }', 'a.json', 'id', 1)).toThrow(/a\.json:2:.*"click"/);
  });
});

it('switches off the views of two gestures that change places, and no other', () => {
  const entries = [open, click('#a'), click('#b')].map((step, id) => ({
    id,
    step,
    checks: [{ step: { action: 'expect_view', name: `View ${id}` } }],
  }));
  expect(moved(entries, 2, -1).map(({ checks }) => checks[0].off)).toEqual([undefined, true, true]);
});
