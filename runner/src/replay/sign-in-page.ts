// Notices that the first page was a redirect to a sign-in form, so that the steps would judge another page than theirs.
import { kindOf, type Step } from '@witness/shared-schema';
import type { Page } from 'playwright-core';
import { addressOf, spellingsOf, urlMatches } from '../spec/address.ts';
import { asWords } from '../support/destructive-words.ts';
import { NoVerdict } from '../support/errors.ts';
import { deadSignIn } from './causes/dead-sign-in.ts';
import { operate } from './page-agent.ts';
import { ignoreIfPageGone } from './page-gone.ts';
import type { Session } from './session.ts';

const PASSWORD = 'input[type=password]';
const SIGN_IN_WORDS = /\b(sign ?(in|up)|log ?(in|on)|password|register|forgot|sso)\b/;

/** The host and path, with a router's `#/path`, and without what a server adds by itself. */
function placeOf(address: string): string {
  const { host, pathname, hash } = new URL(address);
  const route = /^#!?(\/[^?]*)/.exec(hash)?.[1] ?? '';
  return host + `${pathname.replace(/\/(index\.\w+)?$|\.html$/, '')}${route}`.replace(/\/$/, '');
}

function expectsAddress(step: Step, url: string, base: string | undefined): boolean {
  if (step.action === 'expect_url') return urlMatches(url, step.url, base);
  const part = step.action === 'expect_navigation' ? step.to : step.action === 'expect_url_contains' && `${step.text}`;
  // The query of a sign-in page holds the address to come back to.
  return (
    part !== false &&
    spellingsOf(part.includes('?') ? url : url.replace(/\?.*/, '')).some((each) => each.includes(part))
  );
}

async function dealsWithForm(step: Step, page: Page): Promise<boolean> {
  const { selector, text = '', pattern = '' } = step as { selector?: string; text?: string; pattern?: string };
  if (step.action !== 'goto' && SIGN_IN_WORDS.test(asWords(`${selector} ${text} ${pattern}`))) return true;
  if (selector === undefined) return false;
  const parts =
    kindOf(step) === 'gesture' ? `${PASSWORD}, form:has(${PASSWORD}) *` : `${PASSWORD}, form:has(${PASSWORD})`;
  return (await page.locator(selector).and(page.locator(parts)).count()) > 0;
}

/** Throws if the first goto has led to a password form elsewhere, which no step uses or expects. */
export async function refuseSignInPage(session: Session): Promise<void> {
  const { spec, tabs, setup, gestures } = session;
  const at = spec.steps.findIndex(({ action }) => action === 'goto');
  const [goto, page] = [spec.steps[at] as Step<'goto'>, tabs.at(0)];
  const url = page?.url() ?? '';
  if (!page || !url.startsWith('http') || !gestures.some(({ number }) => number === at + 1)) return;
  const asked = await addressOf(goto, setup.base, setup.options.cwd);
  if (placeOf(asked) === placeOf(url) || SIGN_IN_WORDS.test(asWords(new URL(asked).pathname))) return;
  if (spec.steps.some((step) => 'env' in step && step.env)) return;
  const next = spec.steps.findIndex(({ action }, index) => index > at && action === 'goto');
  const steps = spec.steps.slice(at + 1, next < 0 ? undefined : next);
  if (steps.some((step) => expectsAddress(step, url, setup.base))) return;
  const isUnused = async (): Promise<boolean> =>
    Boolean((await operate(page.mainFrame(), PASSWORD, 'shownCount')).value) &&
    !(await Promise.all(steps.map((step) => dealsWithForm(step, page)))).includes(true);
  if (!(await isUnused().catch(ignoreIfPageGone))) return;
  const remedy = (await deadSignIn(session, at)) ?? 'Sign in with steps or a storage state.';
  throw new NoVerdict(
    `${asked} led to a sign-in page, ${url}, so it was not checked. ${remedy} If that page is meant, open it, or add an expect_url step.`,
  );
}
