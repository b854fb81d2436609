// Pages and specs that show nothing, or show a fault, and must not pass; and their neighbours that must.
import { expect, test } from 'vitest';
import { probeUrl, runSpecs } from '../../src/index.ts';
import { tempFolder } from '../support/folder.ts';
import {
  BRIEFLY,
  button,
  type Case,
  click,
  hidden,
  judge,
  noConsoleErrors,
  noNetworkErrors,
  pool,
  replayPage,
  style,
  text,
  visible,
} from '../support/replay.ts';
import { html, startSite } from '../support/site.ts';

const SIGN_IN = html('<h1>Welcome</h1><form><input id="p" type="password"><button>Go on</button></form>');
const redirected = (page: string) => ({ page, routes: { '/login': SIGN_IN } });
const AT_ONCE = redirected(`<script>location = '/login?next=/index.html'</script>`);
const order = (...texts: string[]) => ({ action: 'expect_order', selector: 'ul', texts, ...BRIEFLY });
const save = (fallback: string) => click('role=button[name="Save"]', { fallbacks: [fallback], ...BRIEFLY });
const effect = { action: 'expect_effect', ...BRIEFLY };

const cases: Record<string, Case> = {
  'a page that answers 500, with no body': {
    page: '',
    steps: [{ action: 'goto', path: '/api?status=500' }, hidden('.error')],
    fails: /answered with 500/,
  },
  'a status that the step expects is no error': {
    page: '',
    steps: [{ action: 'goto', path: '/gone', status: 404 }, { action: 'reload' }, noNetworkErrors, noConsoleErrors],
  },
  'another status than the expected one': {
    page: '',
    steps: [{ action: 'goto', status: 404 }],
    fails: /200; expected 404/,
  },
  'a late redirect to a sign-in page': {
    ...redirected(`<h1>Welcome</h1><script>setTimeout(() => location = '/login', 300)</script>`),
    steps: [visible('h1'), { action: 'expect_url_contains', text: '/index.html' }],
    errs: /led to a sign-in page, http.*\/login/,
  },
  'a sign-in form that a step uses': { ...AT_ONCE, steps: [{ action: 'fill', selector: '#p', text: 'x' }] },
  'a sign-in address that a step expects': { ...AT_ONCE, steps: [{ action: 'expect_url_contains', text: '/login' }] },
  'an absence holds for every match': {
    page: '<p>Copied</p><p class="bad" title="x">Error</p>',
    steps: [
      text('p', 'Error', { present: false, ...BRIEFLY }),
      { action: 'expect_class', selector: 'p', class: 'bad', present: false },
      { action: 'expect_attribute', selector: 'p', name: 'title', present: false },
    ],
    fails: [/shows "Error", and should not/, /still has the class "bad"/, /has title="x"/],
  },
  'an address does not end inside a number': {
    page: `<script>history.replaceState(null, '', '/orders/12')</script>`,
    steps: [{ action: 'expect_url_contains', text: '/orders/1', ...BRIEFLY }],
    fails: /lacks "\/orders\/1"/,
  },
  'an order is the one on the screen': {
    page: '<ul style="display:flex"><li>A</li><li style="order:-1">B</li></ul>',
    steps: [order('A', 'B')],
    fails: /"B A"/,
  },
  'columns are read downwards': {
    page: '<ul style="columns:2"><li>A</li><li>B</li><li>C</li><li>D</li></ul>',
    steps: [order('A', 'B', 'C', 'D')],
  },
  'a check is not healed onto other words': {
    page: '<p id="note">Payment refused</p>',
    steps: [visible('text="Payment taken"', { fallbacks: ['#note'], ...BRIEFLY })],
    fails: /#note was refused: its match reads "Payment refused"/,
  },
  'a renamed button whose check held already': {
    page: button(''),
    steps: [save('#go'), text('#out', 'idle')],
    fails: /no check of its effect follows/,
  },
  'a renamed button that is not found by an id': {
    page: button(`out.textContent = 'done'`),
    steps: [save('button'), text('#out', 'done')],
    fails: /only an id/,
  },
  'a gesture is never healed onto a control that destroys': {
    page: button(`out.textContent = 'done'`).replace('>Go<', '>Delete account<'),
    steps: [save('#go'), text('#out', 'done')],
    fails: /#go was refused: its match reads "Delete account"/,
  },
  'an absence follows a selector that has drifted': {
    page: button(`out.textContent = 'done'`),
    steps: [save('#go'), text('#out', 'done'), hidden('role=button[name="Save"]', BRIEFLY)],
    fails: /#go is still visible/,
  },
  'a focus ring is no effect': {
    page: button('', '<style>button:focus::after{content:"";position:absolute;inset:0;border:2px solid}</style>'),
    steps: [click('#go'), effect],
    fails: /looks the same/,
  },
  'a banner on a timer from before the click is no effect': {
    page: button(
      '',
      `<script>onpointerover = () => { onpointerover = null; setTimeout(() => document.body.append('Cookies'), 1900) }</script>`,
    ),
    steps: [click('#go'), { ...effect, timeout: 2500 }],
    fails: /looks the same/,
  },
  "an effect on the click's own timer counts": {
    page: button(`await sleep(300); out.append('!')`),
    steps: [click('#go'), { action: 'expect_effect' }],
  },
  'a transparent fill, a picture that is none, a failed assertion and a refused socket': {
    page: `<p style="-webkit-text-fill-color:transparent">Saved</p><img src="index.html" width="9" height="9">
      <script>console.assert(false, 'bad'); new WebSocket('ws://' + location.host + '/s')</script>`,
    steps: [text('p', 'Saved', BRIEFLY), visible('img'), noConsoleErrors, noNetworkErrors],
    fails: [/no visible text/, /img shows no picture/, /console errors?: .*bad/, /The WebSocket .* failed/],
  },
  'a border that was read at 150%': {
    page: '<p style="border:1px solid">Hi</p>',
    steps: [style('p', 'border-top-width', '0.667px')],
  },
  'among many controls, each is still found by its label': {
    page: `${'<button>Edit</button>'.repeat(600)}<label for="a">Name</label><input id="a"><label>Age <input></label>`,
    steps: [
      visible('role=textbox[name="Name"]'),
      visible('role=textbox[name="Age"]'),
      visible('role=button[name="Edit"]'),
    ],
  },
  'the clipboard may be written': {
    page: button(`await navigator.clipboard.writeText('x'); out.textContent = 'copied'`),
    steps: [click('#go'), text('#out', 'copied')],
  },
};

test.concurrent.for(Object.entries(cases))('%s', ([, scene]) => judge(scene));

test('a result gives the address that it ended on', async () => {
  const { verdict, finalUrl } = await replayPage({ ...AT_ONCE, steps: [visible('h1')] });
  expect([verdict, finalUrl]).toEqual(['ERROR', expect.stringContaining('/login?next=')]);
});

test('a url that no step opens is an ERROR', async () => {
  const steps = [{ action: 'goto', url: 'http://127.0.0.1:1/' }, visible('h1')];
  const cwd = tempFolder({ 'spec.json': { base: 'http://localhost:1', steps } });
  const { specs } = await runSpecs('spec.json', { cwd, pool, url: 'http://localhost:2' });
  expect(specs[0]!.error).toContain('No step opens --url');
});

test('probe has no verdict on a page that is refused, or that leads to a sign-in', async () => {
  const site = await startSite({
    '/locked': (_request, response) => void response.writeHead(403).end('No'),
    '/admin': (_request, response) => void response.writeHead(302, { location: '/login' }).end(),
    '/login': SIGN_IN,
  });
  const probe = async (path: string) => (await probeUrl(site.url + path, { cwd: tempFolder(), pool })).error;
  const errors = await Promise.all(['/locked', '/admin'].map(probe)).finally(site.close);
  expect(errors).toEqual([expect.stringContaining('403'), expect.stringContaining('sign-in page')]);
});
