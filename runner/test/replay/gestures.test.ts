import { expect, test } from 'vitest';
import { BRIEFLY, button, type Case, click, judge, replayPage, text } from '../support/replay.ts';
import { gestureCases, NATIVE_DRAG } from './gesture-cases.ts';

const RENAMED =
  '<button id="go" onclick="out.textContent = `done`">Store</button><a id="link">Save</a><p id="out">idle</p><i></i><i></i>';
const save = (more: object) => click('role=button[name="Save"]', { element: 'button', timeout: 300, ...more });

const cases: Record<string, Case> = {
  ...gestureCases,
  'native drag and drop': NATIVE_DRAG,
  'key events for any script': {
    page: `<input id="t" onkeyup="out.textContent += event.key"><p id="out"></p>`,
    steps: [{ action: 'type', selector: '#t', text: 'Köln東' }, { action: 'press', key: 'ж' }, text('#out', 'Köln東ж')],
  },
  'Tab goes on from a list in which an option was picked': {
    page: '<select><option>Peru<option>Japan</select><input id="city">',
    steps: [
      { action: 'select', selector: 'select', label: 'Japan' },
      { action: 'press', key: 'Tab' },
      { action: 'expect_focused', selector: '#city' },
    ],
  },
  'a button that fades in under the pointer': {
    page: button(
      `out.textContent = 'done'`,
      '<style>button{opacity:0;margin:50px;transition:.2s}button:hover{opacity:1}</style>',
    ),
    steps: [click('#go'), text('#out', 'done')],
  },
  'an option that the window removes as it is pressed': {
    page: `<p id="out"></p><b>Red</b><script>addEventListener('pointerdown', (e) => { out.append(e.target.textContent); e.target.remove() }, true)</script>`,
    steps: [click('b'), text('#out', 'Red')],
  },
  'a button that a script moves is clicked where it ends': {
    page: button(
      `out.textContent = go.style.marginLeft`,
      `<script>let x = 0; (function step() { go.style.marginLeft = ++x + 'px'; if (x < 30) requestAnimationFrame(step) })()</script>`,
    ),
    steps: [click('#go'), text('#out', '30px')],
  },
  'a button that slides for a while is clicked with no scroll': {
    page: `<style>#box{overflow:hidden;height:200px} #go{margin:99px 0 900px}</style>
      <p id="out"></p><div id="box"><button id="go" onclick="out.textContent = 'scrolls: ' + scrolls">Go</button></div>
      <script>let scrolls = 0; box.onscroll = () => scrolls++; go.animate({ translate: ['0px', '300px'] }, 2000)</script>`,
    steps: [click('#go'), text('#out', 'scrolls: 0')],
  },
  'a button that stays transparent': {
    page: `<div style="opacity:0">${button('')}</div>`,
    steps: [click('#go', BRIEFLY)],
    fails: /#go is not visible.*opacity: 0/,
  },
  'typing into a disabled field': {
    page: '<input disabled>',
    steps: [{ action: 'type', selector: 'input', text: 'a', ...BRIEFLY }],
    fails: /is disabled/,
  },
  'a dialog with other words': {
    page: button(`alert('Deleted')`),
    steps: [click('#go'), { action: 'answer_dialog', message: 'Saved' }],
    fails: /says "Deleted"/,
  },
  'a scroll that falls short': {
    page: '<p>Short</p>',
    steps: [{ action: 'scroll', y: 900, ...BRIEFLY }],
    fails: /scrolls only to 0, 0/,
  },
  'forward with no history': { page: '', steps: [{ action: 'forward' }], fails: /history ends here/ },
  'an upload from outside the working folder': {
    page: '<input type="file">',
    steps: [{ action: 'upload', selector: 'input', files: ['..'] }],
    errs: /outside the working folder/,
  },
  'a URL that is a script': {
    page: '',
    steps: [{ action: 'goto', url: 'javascript:alert(1)' }],
    errs: /must begin with http/,
  },
  'a fallback is used, and reported': {
    page: RENAMED,
    steps: [save({ fallbacks: ['#gone', '#go'] }), text('#out', 'done')],
    warns: /Drift at step 2.*#go/,
  },
  'drift under --strict': {
    page: RENAMED,
    steps: [save({ fallbacks: ['#go'] }), text('#out', 'done')],
    options: { strict: true },
    fails: /Drift.*--strict/,
  },
  'fallbacks of another kind, or with twins': {
    page: RENAMED,
    steps: [save({ fallbacks: ['#link', 'i'] })],
    fails: [/#link was refused.*<a>/, /i was refused.*2 elements/],
  },
  'fallbacks that disagree': {
    page: `${RENAMED}<button id="other">Other</button>`,
    steps: [save({ fallbacks: ['#go', '#other'] }), text('#out', 'done')],
    fails: /different elements/,
  },
  'a fallback that is an implicit role': {
    page: '<h2>Hi</h2>',
    steps: [text('#title', 'Hi', { fallbacks: ['h2'], element: 'heading', ...BRIEFLY })],
    warns: /Drift/,
  },
  'no fallback for an absence': {
    page: RENAMED,
    steps: [text('#gone', 'Error', { present: false, fallbacks: ['#out'], ...BRIEFLY })],
    fails: /Nothing matches #gone/,
  },
  'no fallback for a wrong value': {
    page: RENAMED,
    steps: [text('#out', 'Save', { fallbacks: ['#link'], ...BRIEFLY })],
    fails: /shows "idle"/,
  },
  'a late element is not taken for drift': {
    page: button(`await sleep(1300); out.innerHTML = '<b>idle</b>'`),
    steps: [click('#go'), text('b', 'idle', { fallbacks: ['#out'] })],
  },
};

test.concurrent.for(Object.entries(cases))('%s', ([, scene]) => judge(scene));

test('a failed check lets the spec go on, and a failed gesture skips the rest', async () => {
  const result = await replayPage({
    page: button(''),
    steps: [text('#out', 'no', BRIEFLY), click('#go'), click('#none'), text('#out', 'idle')],
  });
  expect(result.steps.map(({ status }) => status)).toEqual(['passed', 'failed', 'passed', 'failed', 'skipped']);
  expect(result).toMatchObject({ passed: 2, total: 5 });
});
