// Pages and steps for each gesture, shared by the tests of every browser.
import { BRIEFLY, button, type Case, click, hidden, style, text, value, visible } from '../support/replay.ts';
import { html } from '../support/site.ts';

const LOG = '<p id="out"></p><script>const log = (...words) => (out.textContent += " " + words.join(":"))</script>';
const FORM = html(
  '<input id="n"><button onclick="out.textContent = `Paid by ${n.value}`">Pay</button><p id="out"></p>',
);
const payIn = (...frame: string[]) => [
  { action: 'type', selector: '#n', text: 'Kim', frame },
  click('role=button[name="Pay"]', { frame }),
  text('#out', 'Paid by Kim', { frame }),
];
const PICKER = `<input id="f" type="file" hidden onchange="show(f.files)"><button onclick="f.click()">Pick</button>
  <div id="zone" ondragover="event.preventDefault()" ondrop="event.preventDefault(); show(event.dataTransfer.files)">Drop</div>
  <p id="out"></p><script>const show = async ([file]) => (out.textContent = [file.name, file.type, await file.text()].join(' '))</script>`;

export const NATIVE_DRAG: Case = {
  page: `<p id="card" draggable="true">Card</p><div id="done" style="height:99px" ondragover="event.preventDefault()" ondrop="done.append(card)"></div>`,
  steps: [{ action: 'drag', selector: '#card', to: '#done' }, text('#done', 'Card')],
};

/** Every browser must get these right. */
export const gestureCases: Record<string, Case> = {
  'clicks by count, button, modifier and position': {
    page: `${LOG}<div id="pad" style="position:fixed;left:300px;top:300px;width:99px;height:99px;border:9px solid"></div><script>
      pad.onclick = (e) => log('c', e.shiftKey, e.clientX, e.clientY); pad.ondblclick = () => log('double');
      pad.oncontextmenu = (e) => { e.preventDefault(); log('menu') }</script>`,
    steps: [
      click('#pad', { count: 2, position: { x: 20, y: 30 }, modifiers: ['Shift'] }),
      click('#pad', { button: 'right' }),
      text('#out', 'c:true:320:330 c:true:320:330 menu'),
    ],
  },
  'a button that is replaced as the pointer arrives gets one click': {
    page: `${LOG}<div style="position:fixed;top:300px" onmouseenter="onmouseenter = null; innerHTML = innerHTML" onmousedown="log('down')"><button onclick="log('click')">Go</button></div>`,
    steps: [click('button'), text('#out', 'down click')],
  },
  'a button that steps aside as the pointer arrives is followed': {
    page: `${LOG}<div style="position:fixed;top:300px;width:900px" onclick="log(event.target.localName)">
      <button onmouseenter="style.marginLeft = '400px'">Go</button></div>`,
    steps: [click('button'), text('#out', 'button')],
  },
  'a cover that comes with the pointer blocks the click': {
    page: `<button style="margin:200px" onmouseenter="veil.hidden = false">Go</button><div id="veil" hidden style="position:fixed;inset:0"></div>`,
    steps: [click('button', BRIEFLY)],
    fails: /The pointer can't reach button.*#veil/,
  },
  'double-click, then type over the selection': {
    page: `<h2 ondblclick="t.hidden = false; t.focus(); t.select()">Old</h2><input id="t" value="Old" hidden>`,
    steps: [
      { action: 'dblclick', selector: 'h2' },
      { action: 'type', selector: '#t', text: 'New' },
      value('#t', 'New'),
    ],
  },
  'hover reveals a target': {
    page: `<style>nav a{display:none}nav:hover a{display:block}</style><p>Top</p><nav>Menu<a href="#in">In</a></nav>`,
    steps: [{ action: 'hover', selector: 'nav' }, click('a'), { action: 'expect_url', url: '/index.html#in' }],
  },
  'hover on something that gives way to what it opens': {
    page: `<style>nav{width:max-content}nav a,nav:hover b{display:none}nav:hover a{display:block}</style><p>Top</p><nav><b>Menu</b><a href="#in">Open it</a></nav>`,
    steps: [{ action: 'hover', selector: 'b' }, click('a'), { action: 'expect_url', url: '/index.html#in' }],
  },
  'typing keeps the caret, appends, replaces and clears': {
    page: '<input id="t" value="ac"><input id="e" type="email" value="a@b">',
    steps: [
      { action: 'press', selector: '#t', key: 'ArrowLeft' },
      { action: 'type', selector: '#t', text: 'b' },
      value('#t', 'abc'),
      { action: 'type', text: 'd', append: true },
      value('#t', 'abcd'),
      { action: 'type', selector: '#e', text: '.c' },
      value('#e', 'a@b.c'),
      { action: 'type', selector: '#t', text: '東京 é🙂', replace: true },
      value('#t', '東京 é🙂'),
      { action: 'type', selector: '#t', text: '', replace: true },
      value('#t', ''),
    ],
  },
  'a rich editor: select, replace, paste': {
    page: '<div contenteditable><p><b>Ship</b> it now</p></div>',
    steps: [
      { action: 'select_text', selector: 'div', start: 5, end: 7 },
      { action: 'type', selector: 'div', text: 'all' },
      text('div', 'Ship all now'),
      { action: 'type', selector: 'div', text: 'New', replace: true },
      { action: 'paste', text: ' text' },
      text('div', 'New text'),
    ],
  },
  'a page that handles paste itself': {
    page: `${LOG}<input id="t" onpaste="event.preventDefault(); log(event.clipboardData.getData('text'))">`,
    steps: [{ action: 'paste', selector: '#t', text: '4815' }, text('#out', '4815'), value('#t', '')],
  },
  'typing into a field in a shadow root': {
    page: `<x-field></x-field><script>document.querySelector('x-field').attachShadow({ mode: 'open' }).innerHTML = '<input>'</script>`,
    steps: [
      { action: 'type', selector: 'x-field', text: 'hi' },
      value('input', 'hi'),
      { action: 'expect_focused', selector: 'x-field' },
    ],
  },
  'a shortcut with nothing focused': {
    page: `${LOG}<script>onkeydown = (e) => e.key === 'j' && (e.preventDefault(), log(e.ctrlKey || e.metaKey))</script>`,
    steps: [{ action: 'press', key: 'ControlOrMeta+j', count: 2 }, text('#out', 'true true')],
  },
  'fill and select': {
    page: '<input id="r" type="range"><select multiple><option value="1">One<option value="2"> Two  words<option value="3">Three</select>',
    steps: [
      { action: 'fill', selector: '#r', text: 70 },
      value('#r', '70'),
      { action: 'select', selector: 'select', label: ['Two words', 'Three'] },
      value('select', '2'),
    ],
  },
  'ticking a hidden box, and one whose row then goes': {
    page: `<input type="checkbox" id="c" hidden><label for="c">Alerts</label><ul><li><input type="checkbox" onchange="this.parentNode.remove()">A<li><input type="checkbox">B</ul>`,
    steps: [
      { action: 'check', selector: '#c' },
      { action: 'check', selector: '#c' },
      { action: 'expect_checked', selector: '#c' },
      { action: 'check', selector: 'li input' },
      text('ul', 'B'),
    ],
  },
  'a pointer drag along a path, to a place below the fold': {
    page: `${LOG}<div id="knob" style="width:40px;height:40px;user-select:none">o</div><div id="far" style="margin-top:2000px;height:40px">far</div><script>
      let right = 0; knob.onmousedown = () => { onmousemove = (e) => (right = Math.max(right, e.clientX)); onmouseup = (e) => log(right > 900, e.target.id) }</script>`,
    steps: [{ action: 'drag', selector: '#knob', to: '#far', path: [{ x: 950, y: 0 }] }, text('#out', 'true:far')],
  },
  'scrolling waits for the list to grow': {
    page: `<div id="box" style="height:99px;overflow:auto" onscroll="rows.style.height = box.scrollTop + 400 + 'px'"><div id="rows" style="height:400px"></div></div><p style="margin-top:3000px">End</p>`,
    steps: [
      { action: 'scroll', selector: '#box', y: 900 },
      { action: 'expect_on_screen', selector: 'p', onScreen: false },
      { action: 'scroll', selector: 'p' },
      { action: 'expect_on_screen', selector: 'p' },
    ],
  },
  'the wheel': {
    page: `${LOG}<div id="map" style="height:200px" onwheel="log(event.deltaY < 0)"></div>`,
    steps: [{ action: 'wheel', selector: '#map', y: -120 }, text('#out', 'true')],
  },
  'uploads: a hidden input, a chooser and a drop': {
    page: PICKER,
    files: { 'a.csv': 'x,y' },
    steps: [
      { action: 'upload', selector: '#f', files: ['a.csv'] },
      text('#out', 'a.csv text/csv x,y'),
      { action: 'upload', selector: 'button', files: [{ name: 'b.txt', base64: 'aGk=' }] },
      text('#out', 'b.txt text/plain hi'),
      { action: 'upload', selector: '#zone', files: ['a.csv'], drop: true },
      text('#out', 'a.csv text/csv x,y'),
    ],
  },
  'several dialogs from one click, and one that no step answers': {
    page: button(`out.textContent = confirm('Rename it?') && prompt('Name')`),
    settings: { settle: true },
    steps: [
      click('#go'),
      { action: 'answer_dialog', message: 'Rename *?' },
      { action: 'answer_dialog', text: 'final' },
      text('#out', 'final'),
      click('#go'),
      text('#out', 'false'),
    ],
  },
  'back, forward, reload and resize': {
    page: '<style>@media (max-width:600px){a{color:red}}</style><a href="two.html">Next</a>',
    routes: { '/two.html': html('<h1>Two</h1>') },
    steps: [
      click('a'),
      text('h1', 'Two'),
      { action: 'back' },
      { action: 'viewport', width: 550, height: 600 },
      style('a', 'color', 'red'),
      { action: 'forward' },
      { action: 'reload' },
      text('h1', 'Two'),
    ],
  },
  'frames: another origin, srcdoc and document.write': {
    page: `<iframe id="a" src="OTHER_ORIGIN/pay.html"></iframe><iframe id="b" srcdoc="<iframe src='pay.html'></iframe>"></iframe><iframe id="c"></iframe>
      <script>c.contentDocument.write(${JSON.stringify(FORM)}); c.contentDocument.close()</script>`,
    routes: { '/pay.html': FORM },
    settings: { settle: true },
    steps: [...payIn('#a'), ...payIn('#b', 'iframe'), ...payIn('#c')],
  },
  'a popup that closes itself, and a second tab': {
    page: button(`window.open('allow.html'); onmessage = (e) => (out.textContent = e.data)`),
    routes: {
      '/allow.html': html(`<button onclick="opener.postMessage('linked', '*'); window.close()">Allow</button>`),
    },
    settings: { settle: true },
    steps: [
      click('#go'),
      click('button', { tab: 1 }),
      text('#out', 'linked'),
      { action: 'goto', tab: 2 },
      text('#out', 'idle', { tab: 2 }),
      { action: 'close_tab', tab: 2 },
      visible('#go'),
    ],
  },
  'a strict CSP, where watching leaves no trace': {
    page: '',
    routes: {
      '/index.html': (_, response) =>
        response
          .writeHead(200, {
            'content-type': 'text/html',
            'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'",
          })
          .end(html('<button>Go</button><p id="out"></p><script src="app.js"></script>')),
      '/app.js': `const own = () => Reflect.ownKeys(window).filter((key) => typeof key === 'symbol' || /witness|^bundle$/i.test(key));
        document.querySelector('button').onclick = () => (out.textContent = own().length + ' ' + /native code/.test(setTimeout))`,
    },
    settings: { settle: true },
    steps: [
      click('role=button'),
      { action: 'expect_effect' },
      text('text=true', '0 true'),
      hidden('dialog'),
      { action: 'expect_console_errors', present: false },
    ],
  },
  'a box that will not be ticked': {
    page: '<input type="checkbox" onclick="return false">',
    steps: [{ action: 'check', selector: 'input', timeout: 2000 }],
    fails: /still not ticked/,
  },
  'a disabled button': {
    page: '<button disabled>Go</button>',
    steps: [click('button', BRIEFLY)],
    fails: /button is disabled/,
  },
  'an option that is not offered': {
    page: '<select><option>Free</select>',
    steps: [{ action: 'select', selector: 'select', label: 'Pro', ...BRIEFLY }],
    fails: /no option "Pro".*"Free"/,
  },
  'a dialog that never opens': {
    page: button(''),
    steps: [click('#go'), { action: 'answer_dialog', ...BRIEFLY }],
    fails: /No dialog opened/,
  },
  'a tab that never opens': {
    page: button(''),
    steps: [click('#go', { tab: 1, ...BRIEFLY })],
    fails: /Tab 1 did not open/,
  },
  'an unparsable selector': {
    page: '',
    steps: [hidden('div[[')],
    errs: /Step 2.*spec.json:2.*div\[\[ can't be parsed/,
  },
  'an unknown key': { page: '', steps: [{ action: 'press', key: 'Entr' }], errs: /Unknown key/ },
};
