import { test } from 'vitest';
import { isStockFirefox } from '../../src/browser/launch.ts';
import {
  BRIEFLY,
  button,
  type Case,
  click,
  judge,
  noConsoleErrors,
  noNetworkErrors,
  pool,
  style,
  text,
} from '../support/replay.ts';
import { gestureCases, NATIVE_DRAG } from './gesture-cases.ts';

const firefox = { browser: 'firefox' } as const;

/** The gestures that Firefox is driven through in a way of its own. */
const DIFFERENT_IN_FIREFOX =
  /^(clicks|a cover|typing keeps|a rich|a page that handles|uploads|several|back|frames|a popup|a strict|an unparsable)/;

const cases: Record<string, Case> = {
  ...Object.fromEntries(Object.entries(gestureCases).filter(([name]) => DIFFERENT_IN_FIREFOX.test(name))),
  'styles by value, and the cause of a wrong one': {
    page: button(
      `out.className = 'dark'`,
      '<style>p{color:oklch(0.628 0.2577 29.23);border:1px solid}\n.drak{background:#111}</style>',
    ),
    steps: [
      click('#go'),
      style('p', 'color', 'red'),
      style('p', 'border', 'solid 1px red'),
      style('p', 'background-color', '#111', BRIEFLY),
    ],
    fails: /^On p, background-color.*no CSS rule mentions \.dark.*\.drak \(index\.html:2\)/,
  },
  'late errors of each kind': {
    page: button(`await sleep(300); await fetch('/api?ms=300&status=500'); console.error('late'); null.x`),
    steps: [click('#go'), noNetworkErrors, noConsoleErrors],
    fails: [/1 network error.*500/, /1 console error: late/, /uncaught exception/],
  },
  'a quiet page with an aborted request': {
    page: button(
      `const c = new AbortController(); fetch('/api?ms=3000', { signal: c.signal }).catch(() => (out.textContent = 'stopped')); setTimeout(() => c.abort(), 200)`,
    ),
    steps: [click('#go'), text('#out', 'stopped'), noNetworkErrors, noConsoleErrors],
  },
  'a download': {
    page: button(
      `Object.assign(document.createElement('a'), { href: 'data:text/csv,a,b', download: 'r.csv' }).click()`,
    ),
    steps: [click('#go'), { action: 'expect_download', name: 'r.csv', text: 'a,b' }],
  },
  'locale, time zone and a picture': {
    page: `<p id="out"></p><script>out.textContent = navigator.language + ' ' + new Date(0).getHours()</script>`,
    settings: { locale: 'de-DE', timezone: 'Asia/Tokyo' },
    options: { updateBaselines: true },
    steps: [text('#out', 'de-DE 9'), { action: 'expect_screenshot', mask: ['p'] }],
  },
};

test.concurrent.for(Object.entries(cases))('%s', ([, scene]) => judge(scene, firefox));

test('what a stock Firefox cannot do is said aloud', async () => {
  const isStock = isStockFirefox(await pool.get('firefox'));
  await judge(
    {
      ...gestureCases['double-click, then type over the selection']!,
      warns: isStock ? /scripted dblclick/ : undefined,
    },
    firefox,
  );
  await judge({ ...NATIVE_DRAG, errs: isStock ? /can't do native drag and drop/ : undefined }, firefox);
  await judge(
    {
      page: '',
      steps: [],
      settings: { colorScheme: 'dark' },
      errs: isStock ? /can't show a dark "colorScheme"/ : undefined,
    },
    firefox,
  );
});
