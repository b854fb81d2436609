// The functions that an exported file defines for variables, numbers and fresh loads. Type annotations stand in «».

export const VARIABLE_SUPPORT = {
  uniqueText: `/** New for each run. In the shape, a is a small letter, A a capital and 9 a digit. */
const uniqueText = (shape«: string») =>
  shape.replace(/./g, (kind) => {
    const choices = kind === '9' ? '123456789' : kind === 'A' ? 'BCDFGHJKMNPQRSTVWXZ' : 'bcdfghjkmnpqrstvwxz';
    return choices.charAt(Math.random() * choices.length);
  });`,

  textOrValue: `const textOrValue = async (locator«: Locator») =>
  (await locator.evaluate((element) => element.matches('input, textarea, select'))) ? locator.inputValue() : shownText(locator);`,

  valueIn: `/** The first text that fits, or the part of it in the group "value". */
function valueIn(texts«: string[]», pattern = /./) {
  expect(texts).toContainEqual(expect.stringMatching(pattern));
  const text = String(texts.find((each) => pattern.test(each)));
  return pattern.exec(text)?.groups?.value ?? text;
}`,

  numberIn: String.raw`/** The first number in a text, however it is grouped. A lone separator before three digits groups thousands. */
function numberIn(text«: string») {
  const found = /(?:(?<![\p{L}\d])([-−])\p{Sc}?)?(\d+(?:[.,'’]\d+|\s\d{3}(?!\d))*)/u.exec(text);
  if (!found?.[2] || /NaN|undefined/.test(text)) throw new Error('There is no number in: ' + text);
  const [, whole = found[2], mark = '', decimals = ''] = /^(.*)([.,])(\d+)$/.exec(found[2]) ?? [];
  const groups = whole.includes(mark) || (decimals.length === 3 && /^[1-9]\d{0,2}$/.test(whole));
  return (found[1] ? -1 : 1) * Number(whole.replace(/\D/g, '') + (groups ? '' : '.') + decimals);
}`,

  afterFreshLoad: `/** Loads the page in a tab of its own, with the sessionStorage that a reload would keep, and checks it there. */
async function afterFreshLoad(page«: Page», check«: (fresh: Page) => Promise<void>») {
  const stored = await page.evaluate(() => ({ owner: origin, entries: Object.entries(sessionStorage) }));
  const fresh = await page.context().newPage();
  await fresh.addInitScript(({ owner, entries }) => {
    if (origin === owner && sessionStorage.length === 0) for (const [key, value] of entries) sessionStorage.setItem(key, value);
  }, stored);
  await fresh.setViewportSize(page.viewportSize()«!»);
  await fresh.goto(page.url());
  await check(fresh);
  await fresh.close();
}`,
};
