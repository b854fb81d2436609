import { expect, test } from 'vitest';
import {
  BRIEFLY,
  button,
  type Case,
  click,
  hidden,
  judge,
  replayPage,
  style,
  text,
  visible,
} from '../support/replay.ts';
import { html } from '../support/site.ts';

const TOGGLE = `document.body.classList.toggle('dark')`;
const SAVED_SIGN_IN = { settings: { storageState: 'app.auth.json' }, files: { 'app.auth.json': '{}' } };
const captured = { selector: 'body', prop: 'backgroundColor', var: 'before' };
const themed = (css: string, fails: Case['fails'], more?: Partial<Case>): Case => ({
  page: button(TOGGLE, '<link rel="stylesheet" href="css/app.css">'),
  routes: { '/css/app.css': css },
  steps: [
    { action: 'capture_style', ...captured },
    click('#go'),
    { action: 'expect_style_changed', ...captured, ...BRIEFLY },
  ],
  fails,
  ...more,
});

const cases: Record<string, Case> = {
  'a class that no rule mentions': themed(
    'body{background:#fff}',
    /still rgb\(255, 255, 255\)\. Step 3 added the class "dark" to body, but no CSS rule mentions \.dark\.$/,
  ),
  'a class that a redrawn row is born with': {
    page: button(`list.innerHTML = '<li class=paid><b>Lunch</b></li>'`, '<ul id="list"></ul>'),
    steps: [click('#go'), { action: 'expect_style', selector: 'b', prop: 'opacity', value: '0.6', ...BRIEFLY }],
    fails: /No CSS rule sets its opacity\. No CSS rule mentions the class "paid" of /,
  },
  'a near-miss class': themed(
    'p{margin:0}\n\nbody.drak {background:#111}',
    /body\.drak \(css\/app\.css:3\) has \.drak/,
  ),
  'an overriding rule': themed(
    '/* body {} */\n.dark{background:#111}\nbody{color:red}\nbody\n{background:#fff!important}',
    /\.dark \(css\/app\.css:2\) sets background-color, but the rule body \(css\/app\.css:4\) overrides it with !important/,
  ),
  'a rule for another width': themed(
    '@media (max-width:500px){\n.dark{background:#111}}',
    /\.dark \(css\/app\.css:2\).*only under @media \(max-width: 500px\)/,
  ),
  'a rule that matches nothing': themed(
    'html.dark>body{background:#111}',
    /html\.dark > body \(css\/app\.css:1\).*matches nothing/,
  ),
  'a rule that sets something else': themed('.dark{color:#eee}', /no rule with \.dark sets background-color here/),
  "a later step's class, before a hook that an earlier one left": {
    page: button(
      `document.body.classList.add('modal-open')`,
      `<style>.checked,.css-1x2y3z{margin:0}</style><p id="form" onclick="className = 'css-1x2y3z checked'">Save</p>`,
    ),
    steps: [
      click('#go'),
      click('#form'),
      { action: 'expect_style', selector: '#form', styles: { color: 'red' }, ...BRIEFLY },
    ],
    fails: /Step 3 added the class "checked".*Step 2 added the class "modal-open"/,
  },
  'a variable that is not defined': themed('.dark{background:var(--night)}', /var\(--night\), which is not defined/),
  'a stylesheet that did not load': themed('', /stylesheet \S+app\.css did not load: it was answered with 404/, {
    routes: {},
  }),
  'a stylesheet of the wrong type': themed('', /answered with an HTML page/, {
    routes: { '/css/app.css': (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>') },
  }),
  'a rule in a served page': {
    page: '',
    settings: { serve: 'site' },
    files: {
      'site/index.html': html('\r\n<style>\r\n.ok{color:green}\r\n</style><p class="ok" style="color:red">Hi</p>'),
    },
    steps: [style('p', 'color', '#008000', BRIEFLY)],
    fails: /\.ok \(site\/index\.html:3\) sets color, but its style attribute overrides it/,
  },
  'an inherited value': {
    page: '<style>main{color:red}</style><main><p>Hi</p></main>',
    steps: [style('p', 'color', 'blue', BRIEFLY)],
    fails: /inherits color from \S*main, set by the rule main \(index\.html:1\)/,
  },
  'the nearest things': {
    page: '<button>Save draft</button><button>Cancel</button><p id="totl">9</p><ul><li>Milk <button>x</button></ul>',
    steps: [
      text('#total', '9', BRIEFLY),
      visible('li:has-text("Mlik") >> role=button'),
      visible('role=button[name="Quit"]'),
      click('role=button[name="Save"]'),
    ],
    fails: [
      /Nearest on the page: #totl \("9"\)/,
      /beginning, li:has-text\("Mlik"\), matches nothing.*Milk/,
      /Of that kind.*Cancel/,
      /Nearest on the page: role=button\[name="Save draft"\]/,
    ],
  },
  'a role that is hidden': {
    page: '<div id="menu" hidden><button>Save</button></div>',
    steps: [click('role=button[name="Save"]', BRIEFLY)],
    fails: /hidden by the hidden attribute on #menu/,
  },
  'an element in a frame': {
    page: '<iframe srcdoc="<button>Pay</button>"></iframe>',
    steps: [click('button', BRIEFLY)],
    fails: /It is in the frame/,
  },
  'a blank page, and why': {
    page: '<div id="root"></div><script src="app.js"></script>',
    steps: [click('button', BRIEFLY)],
    fails: /The page is blank\. The script \S+app\.js did not load/,
  },
  'what hides it': {
    page: button(
      `panel.className = 'opne'`,
      '<style>#panel{opacity:0}#panel.open{opacity:1}</style><div id="panel"><b>Hello</b></div>',
    ),
    steps: [click('#go'), visible('b', BRIEFLY), text('body', 'Hello', { exact: false })],
    fails: [
      /hidden by opacity: 0 on #panel, set by the rule #panel \(index\.html:1\)\. Step 2 added the class "opne".*has \.open/,
      /The text is there, but hidden by opacity: 0/,
    ],
  },
  'what keeps it visible': {
    page: '<style>p{display:flex}</style><p hidden>Hi</p>',
    steps: [hidden('p', BRIEFLY)],
    fails: /hidden attribute, which its display overrides, set by the rule p/,
  },
  'classes from the page load or the focus are not blamed': {
    page: button(`out.classList.add('has-focus')`, `<script>out.className = 'ready'</script>`),
    steps: [hidden('#out', BRIEFLY), click('#go'), hidden('#out')],
    fails: /^#out is still visible\.\n#out is still visible\.$/,
  },
  'what covers it': {
    page: button('', '<div id="veil" style="position:fixed;inset:0;z-index:9"></div>'),
    steps: [click('#go', BRIEFLY)],
    fails: /covered by #veil \(position: fixed, z-index: 9\)/,
  },
  'text that stands elsewhere': {
    page: '<p>One</p><p id="two">Two</p><h1>Three</h1>',
    steps: [text('p', 'Two', BRIEFLY), text('p', 'Three'), text('h1', 'THREE')],
    fails: [/Only the first of 2/, /shown in .*(h1|heading)/, /in another case/],
  },
  'a saved sign-in that the journey ends': {
    page: '<h1>Welcome</h1>',
    ...SAVED_SIGN_IN,
    steps: [text('h1', 'Hello, Kim', BRIEFLY), click('text=Sign out', BRIEFLY)],
    fails: /Step 3 signs out, .* saved in app.auth.json/,
  },
  'a saved sign-in that has expired': {
    page: '<h1>Welcome</h1><a href="/in">Log in</a>',
    ...SAVED_SIGN_IN,
    steps: [text('h1', 'Hello, Kim', BRIEFLY)],
    fails: /saved in app.auth.json may have expired/,
  },
  'errors since the last gesture': {
    page: button(
      `confirm('Sure?'); console.error('bad state'); await fetch('/api?status=500')`,
      `<script>console.error('old news')</script>`,
    ),
    steps: [click('#go'), text('#out', 'done', { timeout: 1500 })],
    fails:
      /^(?!.*old news).*Since step 2, GET \S+ was answered with 500.*logged bad state.*No step answers the confirm "Sure\?"/,
  },
};

test.concurrent.for(Object.entries(cases))('%s', ([, scene]) => judge(scene));

test('marks the step at which a replay ended with no verdict', async () => {
  const { steps } = await replayPage({ page: '<h1>Hi</h1>', steps: [style('h1', 'colr', 'red'), visible('h1')] });
  expect(steps.slice(1)).toMatchObject([
    { hasError: true, detail: expect.stringContaining('colr') },
    { detail: 'Not run.' },
  ]);
});
