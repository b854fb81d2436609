import type { StepInput } from '@witness/shared-schema';
import { describe, expect, it } from 'vitest';
import { fileNameOf } from '../panel/files.ts';
import { splitAfter } from './continued.ts';
import { applyEdit, type Edit, moved } from './edits.ts';
import { exportSpec, toSpec } from './export.ts';
import { importSpec } from './import.ts';
import type { Recording } from './model.ts';
import { reduce } from './reduce.ts';
import { findRepeats } from './repeats.ts';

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

  it('switches off the views after a deleted gesture, unless it did nothing', () => {
    const views = (warnings: object[]) => {
      const entries = [open, click('#a'), click('#b')].map((step, id) => ({
        id,
        step,
        checks: [{ step: { action: 'expect_view', name: `View ${id}` } }],
        warnings: id === 1 ? warnings : [],
      }));
      return applyEdit({ ...recording, entries }, { type: 'remove', at: { entry: 1 } }).entries.map(
        ({ checks }) => checks[0].off,
      );
    };
    expect(views([])).toEqual([undefined, true]);
    expect(views([{ kind: 'no-effect' }])).toEqual([undefined, undefined]);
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
    const also = findRepeats(recording.entries, 3, 'li', 'x').map(({ at }) => at);
    expect(also).toHaveLength(2);
    expect(after(recording, { type: 'change', at: { entry: 3 }, step: typed('a "$&"'), also })).toEqual([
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
    const edit = { type: 'change', at: { entry: 2 }, step: typed('5 * 2'), also: [{ entry: 2, check: 'imported 2' }] };
    expect(after(recordingOf(open, typed('Milk'), lists('Milk')), edit).at(-1)).toEqual(lists('5 \\* 2'));
  });

  it.each([
    [true, '1', reads('Ordered 1'), 'Nothing yet'],
    [false, '1', reads('1 orders'), undefined],
    [false, '1', reads('Orders: 1'), 'Orders: 0'],
    [false, '1', reads('You have 1 order'), 'You have 0 orders'],
    [true, '1', { ...reads('1'), selector: 'labelled="Quantity"' }, undefined],
    [true, '1', { action: 'expect_request', method: 'POST', path: '/orders', fields: { quantity: '1' } }, undefined],
    [false, '1', { action: 'expect_value', selector: '#page', value: '1' }, undefined],
    [false, '1', click('role=link[name="1"]'), undefined],
    [true, 'Milk', click('role=link[name="Milk"]'), undefined],
  ])('finds it %s that typing %s is echoed by %j', (isEcho, text, step, before) => {
    const { entries } = recordingOf(open, { ...typed(text), selector: 'role=spinbutton[name="Quantity"]' }, step);
    if (before) entries[1].checks[0].before = { text: before };
    expect(findRepeats(entries, 2, text, '5')).toMatchObject([{ isEcho }]);
  });

  it('expects the text in a request once its field is no secret', () => {
    const sent = (key: unknown) => ({ action: 'expect_request', method: 'POST', path: '/in', fields: { key } });
    const recording = recordingOf(
      open,
      { action: 'fill', selector: '#in', env: 'WITNESS_KEY' },
      sent({ env: 'WITNESS_KEY' }),
    );
    expect(after(recording, { type: 'change', at: { entry: 2 }, step: typed('plain') }).at(-1)).toEqual(sent('plain'));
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
    expect(hidden.imported?.text).toBeUndefined();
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
    expect(toSpec(importSpec(`\ufeff${JSON.stringify(spec)}`, 'a.json', 'id', 1))).toEqual(spec);
  });

  it('gives the same file back until it is changed, and adds no title', () => {
    const text = `// Checkout\r\n{ "base": "http://localhost", "steps": [${JSON.stringify(open)}, ${JSON.stringify(click('#a'))}] }`;
    const recording = importSpec(text, 'checkout.spec.json', 'id', 1);
    expect([fileNameOf(recording), exportSpec(recording)]).toEqual(['checkout.spec.json', text]);
    const edited = JSON.parse(exportSpec(applyEdit(recording, { type: 'remove', at: { entry: 2 } })));
    expect([edited.title, edited.steps]).toEqual([undefined, [open]]);
  });

  it('takes a rewritten spec, and keeps what no spec holds', () => {
    const recording = applyEdit(recordingOf(open, click('#a'), reads('one'), reads('off'), reads('two')), {
      type: 'switch',
      at: { entry: 2, check: 'imported 3' },
      on: false,
    });
    const steps = [open, click('#a'), reads('uno'), reads('two'), { ...reads('two'), kept: true }];
    const text = JSON.stringify({ ...toSpec(recording), steps });
    const rewritten = applyEdit(recording, { type: 'rewrite', text, what: '' });
    expect(toSpec(rewritten).steps).toEqual(steps);
    expect(rewritten.entries[1].checks.map(({ key }) => key)).toEqual([
      'imported 2',
      'imported 4',
      expect.any(String),
      'imported 3',
    ]);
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

it('goes on from a gesture in the middle, and keeps the later ones without their views', () => {
  const recording = recordingOf(open, click('#a'), { action: 'answer_dialog', accept: true }, reads('a'), click('#b'));
  recording.entries[3].checks.push({ key: 'view', step: { action: 'expect_view', name: 'End' } });
  const { start, join } = splitAfter(recording, 2);
  expect(toSpec(start).steps.at(-1)).toEqual(reads('a'));
  expect(toSpec(join(start))).toEqual(toSpec(recording));
  const longer = reduce(start, { type: 'gesture', id: 200, step: click('#new') }, { source: '0/a', tab: 0, frame: [] });
  expect(toSpec(join(longer)).steps.slice(-3)).toEqual([reads('a'), click('#new'), click('#b')]);
});
