// What a script could do or read, and a person couldn't.
import { test } from 'vitest';
import { BRIEFLY, button, type Case, click, hidden, judge, style, text, value, visible } from '../support/replay.ts';

const fill = (more?: object) => ({ action: 'fill', selector: '#a', text: 'Kim', ...more });
const select = { action: 'select', selector: 'select', label: 'B', ...BRIEFLY };
const order = (...texts: string[]) => ({ action: 'expect_order', selector: '#list', texts, ...BRIEFLY });
const DONE = button(`out.textContent = 'done'`);
const BELOW = '<div style="height:2000px"></div>';
const MODAL = '<dialog id="d"><input id="b"></dialog><script>d.showModal()</script>';
const CARD = `<style>#card{position:relative;width:99px;height:99px;transform-style:preserve-3d}#back{transform:rotateY(180deg)}
  #card>*{position:absolute;inset:0;backface-visibility:hidden}</style><div id="card"><b>Question</b><b id="back">Answer</b></div>`;
const failsLate = (script: string): Case => ({
  page: button(`const fail = () => (out.textContent = 'Error'); ${script}`),
  steps: [click('#go'), text('#out', 'Error', { present: false })],
  fails: /shows "Error", and should not/,
});

const cases: Record<string, Case> = {
  'a field in a transparent form': {
    page: '<form style="opacity:0"><input id="a"></form>',
    steps: [fill(BRIEFLY)],
    fails: /#a is not visible.*opacity: 0/,
  },
  'a field under a screen': {
    page: '<input id="a"><div id="veil" style="position:fixed;inset:0">Loading</div>',
    steps: [fill(BRIEFLY)],
    fails: /can't get at #a.*covered by .*Loading/,
  },
  'a field behind a modal dialog': { page: `<input id="a">${MODAL}`, steps: [fill(BRIEFLY)], fails: /can't get at #a/ },
  'an inert select': { page: '<div inert><select><option>A<option>B</select></div>', steps: [select], fails: /inert/ },
  'a hidden option': { page: '<select><option>A<option hidden>B</select>', steps: [select], fails: /"B".* is hidden/ },
  'a disabled option': { page: '<select><option>A<option disabled>B</select>', steps: [select], fails: /is disabled/ },
  'fields that are transparent, under their label, in an editor or in the dialog are filled': {
    page: `<div style="position:fixed;inset:0;overflow:auto"><input id="a" style="opacity:0">${BELOW}
      <p style="position:relative"><input id="c"><label style="position:absolute;inset:0">Name</label></p>
      <div style="width:3px;height:0;overflow:hidden"><textarea></textarea></div><button onclick="d.showModal()">Open</button></div>
      <div inert><dialog id="d"><input id="b"></dialog></div><style>body{overflow:hidden}</style>`,
    steps: [
      fill(),
      fill({ selector: '#c' }),
      fill({ selector: 'textarea' }),
      click('button'),
      fill({ selector: '#b' }),
      value('#b', 'Kim'),
    ],
  },
  'a button in a panel that never opens': {
    page: `<div id="panel" style="max-height:40px;overflow:hidden"><div style="height:50px">More</div>${DONE}</div>`,
    steps: [click('#go', BRIEFLY)],
    fails: /#go is not visible.*overflow: hidden on #panel/,
  },
  'a button in a pane that a script scrolls': {
    page: `<div id="pane" style="height:99px;overflow:hidden">${BELOW}${DONE}</div>
      <script>pane.addEventListener('wheel', (event) => (pane.scrollTop += event.deltaY))</script>`,
    steps: [click('#go'), text('#out', 'done')],
  },
  'a button below the fold of a locked page': {
    page: `<style>body{overflow:hidden}</style>${BELOW}${DONE}`,
    steps: [click('#go', BRIEFLY)],
    fails: /^#go is out of view, and the page is kept from scrolling by overflow: hidden\.$/,
  },
  'a scroll of a locked page': {
    page: `<style>html{overflow:hidden}</style>${BELOW}`,
    steps: [{ action: 'scroll', y: 900, ...BRIEFLY }],
    fails: /kept from scrolling/,
  },
  'a card that never flips': {
    page: CARD,
    steps: [text('#card', 'Question'), visible('#back', BRIEFLY)],
    fails: /^#back is not visible.*backface-visibility/,
  },
  'a card that has flipped': {
    page: `${CARD}<style>#card{rotate:y 180deg}</style>`,
    steps: [text('#card', 'Answer'), hidden('#card > :first-child')],
  },
  'text that is not drawn': {
    page: `<p>Only<p style="clip-path:polygon(0 0,0 0,0 100%,0% 100%)">Wiped</p><progress>70%</progress><svg><text y="20" fill="none">Unfilled</text></svg>
      <p style="clip-path:polygon(0 0,100% 0,0 100%)">this`,
    steps: [text('body', 'Only this')],
  },
  'a popover escapes what its parent does': {
    page: '<div style="opacity:0"><button popover id="tip">Saved</button></div><script>tip.showPopover()</script>',
    steps: [visible('#tip'), text('#tip', 'Saved'), click('#tip')],
  },
  'an accent that is stored after its letter': { page: '<p>cafe&#769;</p>', steps: [text('p', 'caf\u00e9')] },
  'an order is not found inside longer words': {
    page: '<ul id="list"><li>Task 10<li>Task 2<li>Task 1</ul>',
    steps: [order('Task 1', 'Task 2')],
    fails: /does not show "Task 2" after "Task 1"/,
  },
  'an order of words that touch': { page: '<p id="list"><b>Red</b><b>Blue</b></p>', steps: [order('Red', 'Blue')] },
  'a frame below the fold is off screen': {
    page: `${BELOW}<iframe srcdoc="<p>Saved</p>"></iframe>`,
    steps: [{ action: 'expect_on_screen', selector: 'p', frame: ['iframe'], onScreen: false }],
  },
  'an idle callback is awaited': failsLate('requestIdleCallback(() => setTimeout(fail, 300), { timeout: 50 })'),
  'a posted task is awaited': failsLate('scheduler.postTask(fail, { delay: 300 })'),
  'a shared worker does not keep the page from settling': {
    page: `<p id="out"></p><script>new SharedWorker('worker.js').port.onmessage = ({ data }) => (out.textContent = data)</script>`,
    routes: { '/worker.js': `onconnect = ({ ports }) => ports[0].postMessage('Hello')` },
    settings: { settle: true },
    steps: [text('#out', 'Hello')],
  },
  'WebGL that keeps no drawing': {
    page: `<canvas id="c"></canvas><script>c.getContext('webgl')</script>`,
    steps: [{ action: 'expect_canvas', selector: '#c' }],
    errs: /Use expect_screenshot/,
  },
  'a misspelt colour': { page: '<p>A</p>', steps: [style('p', 'color', 'blak')], errs: /blak is not a colour/ },
  'a rule under a container query': {
    page: '<style>@container (min-width: 9000px){p{color:red}}</style><p>A</p>',
    steps: [style('p', 'color', 'red', BRIEFLY)],
    fails: /only under @container \(min-width: 9000px\)/,
  },
  'one side of a shorthand': {
    page: '<style>p{border:1px solid red}\np{border-bottom-color:blue}</style><p>A</p>',
    steps: [style('p', 'border', '1px solid red', BRIEFLY)],
    fails: /border-bottom-color is rgb\(0, 0, 255\).*index.html:2\) overrides it/,
  },
  'a short time for the spec does not hurry the loading': {
    page: '<p>Here</p><img src="/api?ms=400">',
    settings: { timeout: 100 },
    steps: [text('p', 'Here')],
  },
};

test.concurrent.for(Object.entries(cases))('%s', ([, scene]) => judge(scene));
