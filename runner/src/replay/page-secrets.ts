// Finds the elements of a page that show a secret, to paint them over in a picture.
import { createMask, holdsValue, type Mask } from '@witness/shared-schema/secrets';
import type { BrowserContext, Frame, Locator, Page } from 'playwright-core';
import { withinTime } from '../support/time-limit.ts';
import { operate } from './page-agent.ts';
import { ignoreIfPageGone } from './page-gone.ts';

const FIELDS = 'input, textarea';
/** A frame that takes longer has hung. */
const READING_TIME_MS = 3000;

const masks = new WeakMap<BrowserContext, Mask>();

export const useMask = (context: BrowserContext, mask: Mask): void => void masks.set(context, mask);

/** The mask of the replay that a browser context belongs to. */
export const maskOf = (context: BrowserContext): Mask => masks.get(context) ?? createMask();

const framesOf = (page: Page): Frame[] => page.frames().filter((frame) => frame.url() !== '');

async function fieldsWhere(
  frame: Frame,
  holdsSecret: (field: { value: string; isSecret: boolean }) => boolean,
): Promise<Locator[]> {
  const { value: fields = [] } = await operate(frame, FIELDS, 'shownValues');
  return fields.flatMap((field, at) => (field.value && holdsSecret(field) ? frame.locator(FIELDS).nth(at) : []));
}

/**
 * What shows one of the secrets that the spec types. A picture that is compared paints over only these: the other
 * secrets differ between machines, and would change the verdict.
 */
export async function showingTypedSecrets(page: Page, typed: Record<string, string>): Promise<Locator[]> {
  const secrets = Object.values(typed).filter((secret) => secret.trim() !== '');
  const found = (secrets.length === 0 ? [] : framesOf(page)).map(async (frame) => [
    ...(await fieldsWhere(
      frame,
      ({ value }) => secrets.some((secret) => value.includes(secret)) || holdsValue(value, secrets),
    )),
    ...secrets.map((secret) => frame.getByText(secret)),
  ]);
  return (await Promise.all(found)).flat();
}

async function showingSecretsIn(frame: Frame, mask: Mask): Promise<Locator[]> {
  const [fields, { value: text = '' }] = await Promise.all([
    fieldsWhere(frame, ({ value, isSecret }) => isSecret || mask(value) !== value),
    operate(frame, 'body', 'shownLines'),
  ]);
  const lines = mask(text) === text ? [] : [...new Set(text.split(/[\n\t]/))].filter((line) => mask(line) !== line);
  return [...fields, ...lines.map((line) => frame.getByText(line))];
}

/** What shows any secret, in any frame, for a picture that is only looked at. */
export async function showingSecrets(page: Page): Promise<Locator[]> {
  const found = framesOf(page).map((frame) =>
    withinTime(READING_TIME_MS, showingSecretsIn(frame, maskOf(page.context())).catch(ignoreIfPageGone)),
  );
  return (await Promise.all(found)).flatMap((locators) => locators ?? []);
}
