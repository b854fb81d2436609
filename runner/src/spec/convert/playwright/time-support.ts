// The functions with which an exported test waits for a late result. Type annotations stand in «».
import { LATE_RESULT_POLL_MS } from '../../timeouts.ts';

export const TIME_SUPPORT = {
  reloadUntil: `/** Reloads the page until the check holds. */
async function reloadUntil(page«: Page», timeout«: number», check«: () => Promise<void>») {
  let tries = 0;
  await expect(async () => {
    if (tries++ > 0) await page.reload();
    await check();
  }).toPass({ timeout });
}`,

  jsonField: String.raw`/** Requests the address until a field of its JSON fits, and gives that value, or its group "value". In the field's path, [] is any item. */
async function jsonField(context«: BrowserContext», url«: string», field«: string», fits«: string | RegExp», timeout«: number») {
  let fitting«: string | undefined»;
  await expect(async () => {
    const response = await context.request.get(url, { maxRedirects: 0, failOnStatusCode: true, headers: { accept: 'application/json' } });
    let values = [await response.json()];
    for (const [part] of field.matchAll(/\[\]|[^.[\]]+/g)) {
      values = values.flatMap((value) => (value instanceof Object ? (part === '[]' ? Object.values(value) : [value[part]]) : []));
    }
    const texts = values.filter((value) => /^(string|number|boolean)$/.test(typeof value)).map(String);
    fitting = texts.find((text) => (fits instanceof RegExp ? fits.test(text) : text === fits));
    expect(fitting, field + ' is ' + JSON.stringify(texts) + '; expected ' + fits).toBeDefined();
  }).toPass({ timeout, intervals: [${LATE_RESULT_POLL_MS}] });
  return (fits instanceof RegExp && fits.exec(String(fitting))?.groups?.value) || String(fitting);
}`,
};
