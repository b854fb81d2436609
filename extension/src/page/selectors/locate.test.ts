import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { openPageWith } from '../../../test/page-with.ts';

const { page, close } = await openPageWith(import.meta.dirname, ['locate.ts']);
afterAll(close);

const show = (markup: string) => page.evaluate((body) => document.body.setHTMLUnsafe(body), markup);

test.for([
  ['<button data-testid="save" class="t">Save</button>', '[data-testid="save"]'],
  ['<label>Say "hi" <input class="t" id="mui-4"></label>', 'role=textbox[name="Say \\"hi\\""]'],
  ['<label>Name <input data-testid="textbox" class="t"></label>', 'role=textbox[name="Name"]'],
  [
    `<table>${['Mat', 'Rug'].map((name, at) => `<tr><td><a href="#">Edit</a><td><a href="#">Copy</a><td><a href="#" class="${at ? 't' : ''}">Delete</a><td>${name}`).join('')}</table>`,
    'row="Rug" >> role=link[name="Delete"]',
  ],
  ['<span class="t">Fee</span><span hidden>Fee</span>', 'text="Fee" >> visible=true'],
  [
    '<ul><li>Milk <button>Delete</button></li><li>Eggs <button class="t">Delete</button></li></ul>',
    'row="Eggs" >> role=button[name="Delete"]',
  ],
  [
    '<div><b>Pro</b><button>Buy</button></div><div><b>Pro Max</b><button class="t">Buy</button></div>',
    'text="Pro Max" >> .. >> role=button[name="Buy"]',
  ],
  [
    '<nav id="top"><a href="#">Help</a></nav><footer><a href="#" class="t">Help</a></footer>',
    'role=contentinfo >> role=link[name="Help"]',
  ],
  ['<div id="board"><button></button><button class="t"></button></div>', '#board >> role=button >> nth=1'],
])('%s', async ([markup, selector]) => {
  await show(markup!);
  const found = await page.evaluate(() =>
    window.page.selectorFor(document.querySelector('.t'), { unstable: { className: () => true } }),
  );
  expect(found).toBe(selector);
});

test('a text check does not find its element by that text', async () => {
  await show('<h2>Total</h2><p><button id="sum">12 items</button></p>');
  expect(
    await page.evaluate(() => window.page.selectorFor(document.querySelector('button'), { withoutText: true })),
  ).toBe('#sum');
});

test('on any page, Playwright finds by each selector the element that it was made for, and no other', async () => {
  const words = fc.constantFrom('Save', 'save', 'Save all', 'a "b" \\ c', ' two\n words ', '東京', '7', 'x >> y', '');
  const attribute = fc.constantFrom(
    '',
    '',
    'hidden',
    'class="card"',
    'id="main"',
    'aria-label="Save"',
    'role="tab"',
    'title="7"',
    'aria-hidden="true"',
  );
  const { node } = fc.letrec((tie) => ({
    node: fc.oneof(
      { maxDepth: 4 },
      words,
      fc.tuple(attribute, words).map(([extra, word]) => `<input ${extra} placeholder='${word}'>`),
      fc
        .tuple(
          fc.constantFrom('div', 'span', 'li', 'button', 'label', 'section', 'h2', 'x-host'),
          attribute,
          fc.array(tie('node'), { maxLength: 4 }),
        )
        .map(([tag, extra, children]) => {
          const [first = '', ...rest] = children;
          const inside =
            tag === 'x-host'
              ? `<template shadowrootmode="open">${first}<slot></slot></template>${rest.join('')}`
              : children.join('');
          return `<${tag} ${extra}>${inside}</${tag}>`;
        }),
    ),
  }));
  const property = fc.asyncProperty(fc.array(node, { minLength: 3, maxLength: 5 }), async (nodes) => {
    await show(nodes.join(''));
    const located = await page.locator('body *').evaluateAll((all) => {
      window.all = all.filter((element) => element.checkVisibility()).slice(0, 12);
      return window.all.map((element) => window.page.locate(element, { wanted: 2 }).map(({ selector }) => selector));
    });
    const checks = located.flatMap((selectors, index) =>
      selectors.map(async (selector) => {
        const indexes = await page
          .locator(selector)
          .evaluateAll((matches) => matches.map((match) => window.all.indexOf(match)));
        expect(indexes, selector).toEqual([index]);
      }),
    );
    await Promise.all(checks);
  });
  await fc.assert(property, { seed: 7, numRuns: Number(process.env.RUNS ?? 25), endOnFailure: true });
});
