import { test } from 'vitest';
import {
  BRIEFLY,
  button,
  type Case,
  click,
  hidden,
  judge,
  noConsoleErrors,
  noNetworkErrors,
  style,
  text,
  visible,
} from '../support/replay.ts';
import { html } from '../support/site.ts';

const effect = (more?: object) => ({ action: 'expect_effect', ...more });
const LIVELY = `<style>button{transition:all .1s}button:hover{background:red;transform:scale(1.1)}button:focus{color:blue;box-shadow:0 0 2px}
  @keyframes s{to{rotate:1turn}}i{display:inline-block;animation:s 1s infinite}button.on{color:green}</style><i>*</i><b id="clock"></b>
  <script>(window.tick = () => (clock.textContent = Math.random().toFixed(5)))(); setInterval(tick, 30)</script>`;
const DOWNLOAD = button(
  `Object.assign(document.createElement('a'), { href: URL.createObjectURL(new Blob(['a,b'])), download: 'report-7.csv' }).click()`,
);

const cases: Record<string, Case> = {
  'styles by value, however written': {
    page: `<style>p{font:bold 20px/1.5 "Open Sans",serif;color:oklch(0.628 0.2577 29.23);background:#1118;margin:0 16px;border:1px solid teal;opacity:.5;
      transform:translateX(10px);box-shadow:0 0 2px red;transition-duration:.2s;--brand: #f00}p::before{content:'*';color:blue}</style><p>Hi</p>`,
    steps: [
      {
        action: 'expect_style',
        selector: 'p',
        styles: {
          color: 'red',
          backgroundColor: 'rgb(17 17 17 / 53.3%)',
          'font-weight': 'bold',
          'font-size': '1.25rem',
          lineHeight: 1.5,
          margin: '0 0.8em',
          border: 'solid 1px #008080',
          opacity: '50%',
          transform: 'translate(10px, 0)',
          'box-shadow': '0 0 2px #F00',
          transitionDuration: '200ms',
          '--brand': 'red',
          'font-family': "'Open Sans', serif",
          background: '#1118',
        },
      },
      style('p', 'content', "'*'", { pseudo: ':before' }),
      style('p', 'color', 'hsl(240 100% 50%)', { pseudo: '::before' }),
    ],
  },
  'a tolerance is for pixels alone': {
    page: '<p style="width:200px;transform:translateX(100px);opacity:.5">Hi</p>',
    steps: [
      style('p', 'width', '220px', { tolerance: 20 }),
      style('p', 'transform', 'translateX(80px)', { tolerance: 20 }),
      style('p', 'width', '221px', { tolerance: 20, ...BRIEFLY }),
      style('p', 'transform', 'translateX(100px) scale(2)', { tolerance: 20 }),
      style('p', 'opacity', '1', { tolerance: 20 }),
    ],
    fails: [/is 200px; expected 221px, within 20px/, /scale\(2\)/, /opacity is 0.5/],
  },
  'styles that only look alike': {
    page: '<p style="color:rgb(0 0 0 / .5);margin:1px;background:red">Hi</p>',
    steps: [
      style('p', 'color', 'black', BRIEFLY),
      style('p', 'margin', '1%'),
      style('p', 'display', 'nonsense'),
      style('p', 'background', 'none'),
      style('p', '--none', '0'),
      style('p', 'color', 'rgb(0 0 0 / .5)', { pseudo: '::after' }),
    ],
    fails: [
      /expected black/,
      /expected 1%/,
      /expected nonsense/,
      /expected none/,
      /--none is not set/,
      /::after is not drawn/,
    ],
  },
  'an unknown property': {
    page: '<p>Hi</p>',
    steps: [style('p', 'colour', '')],
    errs: /does not know the property colour/,
  },
  'states of elements': {
    page: `<title>Inbox (3)</title><fieldset disabled><input id="a" value="Order 42"></fieldset><b role="switch" aria-checked="true" class="x y">On</b><ul><li>One<li hidden>Two<li>Three</ul>`,
    steps: [
      { action: 'expect_enabled', selector: '#a', enabled: false },
      { action: 'expect_value', selector: '#a', pattern: 'Order *' },
      { action: 'expect_checked', selector: 'b' },
      { action: 'expect_attribute', selector: 'b', name: 'role', value: 'switch' },
      { action: 'expect_attribute', selector: 'b', name: 'id', present: false },
      { action: 'expect_class', selector: 'b', class: 'y x' },
      { action: 'expect_count', selector: 'li', count: 2 },
      { action: 'expect_count', selector: 'li', count: 3, includeHidden: true },
      { action: 'expect_order', selector: 'ul', texts: ['One', 'Three'] },
      text('ul', 'Two', { exact: false, present: false }),
      { action: 'expect_title', text: 'Test' },
      hidden('text=Two'),
    ],
  },
  'each state, wrong': {
    page: `<input id="a" value="Order "><b class="x">On</b><ul><li hidden>Two<li>One<li>Three</ul><canvas></canvas>`,
    steps: [
      { action: 'expect_enabled', selector: '#a', enabled: false, ...BRIEFLY },
      { action: 'expect_value', selector: '#a', pattern: 'Order *' },
      { action: 'expect_checked', selector: 'b', checked: false },
      { action: 'expect_class', selector: 'b', class: 'x y', present: false },
      { action: 'expect_count', selector: 'li', count: 3, compare: '>=' },
      { action: 'expect_order', selector: 'ul', texts: ['Three', 'One'] },
      hidden('li'),
      { action: 'expect_focused', selector: '#a' },
      { action: 'expect_canvas', selector: 'canvas' },
      { action: 'expect_url', url: '/index' },
      { action: 'expect_attribute', selector: 'b', name: 'id' },
    ],
    fails: [
      /is enabled/,
      /holds "Order "/,
      /not a checkbox/,
      /still has the class "x"/,
      /2 matches, and 1 hidden/,
      /"One" after "Three"/,
      /still visible/,
      /not focused/,
      /is blank/,
      /is \/index.html/,
      /no attribute id/,
    ],
  },
  'text in a frame that cannot be seen': {
    page: '<iframe style="opacity:0" srcdoc="<p>Paid</p>"></iframe>',
    steps: [
      hidden('p', { frame: ['iframe'] }),
      hidden('p', { frame: ['#none'] }),
      text('p', 'Paid', { frame: ['iframe'], ...BRIEFLY }),
    ],
    fails: /^The frame that holds p is not visible/,
  },
  'plain CSS pierces shadow roots, as in Playwright': {
    page: `<div><template shadowrootmode="open"><p>Inner</p></template></div><p>Outer</p>`,
    steps: [{ action: 'expect_count', selector: 'p', count: 2 }, text('div p', 'Inner')],
  },
  'a sandboxed frame can be read, and watching it is no console error': {
    page: '<iframe sandbox srcdoc="<p>Mail</p>"></iframe>',
    settings: { settle: true },
    steps: [text('p', 'Mail', { frame: ['iframe'] }), noConsoleErrors],
  },
  'a canvas': {
    page: `<canvas id="c"></canvas><script>c.getContext('2d').fillRect(0, 0, 300, 75)</script>`,
    steps: [
      { action: 'expect_canvas', selector: '#c' },
      { action: 'expect_canvas', selector: '#c', fingerprint: 'A'.repeat(96) + '_'.repeat(96) },
      { action: 'expect_canvas', selector: '#c', fingerprint: 'A'.repeat(192), ...BRIEFLY },
    ],
    fails: /^#c differs from the recorded drawing[^\n]*$/,
  },
  'addresses under a base, and in any script': {
    page: button(`history.pushState({}, '', '/städte/7?q=a b#top')`),
    steps: [
      click('#go'),
      { action: 'expect_url', url: '/städte/*?q=a b#top' },
      { action: 'expect_navigation', to: 'st%C3%A4dte' },
      { action: 'expect_url', url: 'http://*#top' },
    ],
  },
  'a request and its status': {
    page: button(`fetch('/api?ms=300&status=201', { method: 'POST' })`),
    steps: [
      click('#go'),
      { action: 'expect_request', url: '/api?*201', method: 'post', status: 201 },
      { action: 'hover', selector: '#out' },
      { action: 'expect_request', url: '/api', ...BRIEFLY },
    ],
    fails: /^Expected a request to \/api.*there was no request\.$/,
  },
  'a request that was refused': {
    page: button(`fetch('/api?status=500')`),
    steps: [click('#go'), { action: 'expect_request', url: '/api', timeout: 1500 }],
    fails: /\(500\)/,
  },
  'a download': {
    page: DOWNLOAD,
    steps: [
      click('#go'),
      { action: 'expect_download', name: 'report-*.csv', text: 'a,b' },
      { action: 'expect_download', text: 'c', ...BRIEFLY },
    ],
    fails: /^The file report-7.csv.*holds "a,b"/,
  },
  'known errors are ignored': {
    page: `<img src="/ads/1.png"><script>console.error('Deprecated: v2 API'); throw new Error('widget 7 broke')</script>`,
    settings: { ignore: ['/ads/', 'Deprecated: * API', 'widget * broke'] },
    steps: [noConsoleErrors, noNetworkErrors],
  },
  'errors in a frame, a rejection and a refused request count': {
    page: `<iframe src="OTHER_ORIGIN/f.html"></iframe><script>Promise.reject(new Error('nobody caught me')); fetch('/cut').catch(() => {})</script>`,
    routes: {
      '/f.html': html(`<script>console.error('from the frame')</script>`),
      '/cut': (request) => request.socket.destroy(),
    },
    steps: [noNetworkErrors, noConsoleErrors],
    fails: [/from the frame/, /nobody caught me/, /GET \S+\/cut failed/],
  },
  'an effect: text, a style, or the button itself': {
    page: button(
      `[() => out.textContent = 'done', () => out.style.color = 'red', () => go.className = 'on'][window.n = (window.n ?? -1) + 1]()`,
      LIVELY,
    ),
    steps: [click('#go'), effect(), click('#go'), effect({ selector: '#out' }), click('#go'), effect()],
  },
  'an effect on a button that also takes the focus': {
    page: button(`go.className = 'on'`, LIVELY),
    steps: [click('#go'), effect()],
  },
  'no effect but hover, focus, a clock, a spinner and a class without a rule': {
    page: button(`document.body.className = 'dark'; out.replaceWith(out.cloneNode(true))`, LIVELY),
    steps: [click('#go'), effect({ timeout: 500 })],
    fails: /looks the same as before step 2\. Step 2 added the class "dark"/,
  },
  'no effect but a slow clock': {
    page: button('', '<script>setInterval(() => (out.textContent = Date.now()), 1000)</script>'),
    steps: [click('#go'), effect({ timeout: 1500 })],
    fails: /looks the same/,
  },
  'the effect of a hover, and of a link': {
    page: `<style>a:hover{color:red}</style><p>Top</p><a href="two.html">Next</a>`,
    routes: { '/two.html': html('Two') },
    steps: [{ action: 'hover', selector: 'a' }, effect(), click('a'), effect(), visible('text=Two')],
  },
};

test.concurrent.for(Object.entries(cases))('%s', ([, scene]) => judge(scene));
