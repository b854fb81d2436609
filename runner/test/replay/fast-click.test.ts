// A click on a still page is made without Playwright's own, and must still wait for the navigation that it begins.
import { test } from 'vitest';
import { BRIEFLY, button, click, judge, text } from '../support/replay.ts';

const NEXT = '/api?ms=300&body=next';
const FORM = '<form id="f" action="/api"><input name="ms" value="300"></form>';
/** The first check lets the page come to rest. */
const atRest = [{ action: 'expect_hidden', selector: '#none' }];

test.concurrent.for([
  ['a link', `<a id="go" href="${NEXT}">Go</a>`],
  ['a script', button(`location = '${NEXT}'`)],
  ["a form's button that stands outside it", `${FORM}<button id="go" form="f">Go</button>`],
  ['a form that a script sends', button('f.submit()', FORM)],
])('no check sees the page that is left by %s', ([, page]) =>
  judge({
    page: page!,
    steps: [...atRest, click('#go'), { action: 'expect_url', url: '/index.html', ...BRIEFLY }],
    fails: /The address is \/api/,
  }),
);

test.concurrent.for([
  ['an answer with no content', '/api?status=204'],
  ['a link to another program', 'mailto:kim@example.com'],
  ['a place on the page', '#out'],
])('the page stays in use after %s', ([, href]) =>
  judge({
    page: button(`out.textContent = 'done'`, `<a href="${href}">Link</a>`),
    steps: [...atRest, click('a'), click('#go'), text('#out', 'done')],
  }),
);
