// Tells when a failure is likely due to data that an earlier run left: a name that is taken, or a row that was there.
import { typedIn } from '@witness/shared-schema';
import { errorInAnswer, READING_METHODS } from '@witness/shared-schema/claims/traffic';
import type { Page, Request } from 'playwright-core';
import { quoted } from '../../support/printable.ts';
import { withoutQuery } from '../network/request-guard.ts';
import { answerTo } from '../network/sent-request.ts';
import { isWrite } from '../network/is-write.ts';
import { ignoreIfPageGone } from '../page-gone.ts';
import type { Session } from '../session.ts';

/** Not as a question: a sign-up form asks "Already registered?". */
const ALREADY_THERE =
  /\balready[ _-](exists?|in[ _-]use|(been )?(taken|used|registered))\b(?![^.!]*\?)|duplicate (key|entry)|unique constraint/i;
/** The write that explains a failure is among the latest. */
const WRITES_KEPT = 10;

/** Runs in the page. Gives the visible texts that are among the wanted ones, or that fit the expression. */
function findTexts([wanted, expression]: readonly [string[], RegExp]): string[] {
  const found: string[] = [];
  const roots: Node[] = [document];
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (node instanceof Element && node.shadowRoot) roots.push(node.shadowRoot);
      const text = node instanceof Text && node.parentElement?.localName !== 'script' ? node.data.trim() : '';
      if (text && (wanted.includes(text) || expression.test(text)) && node.parentElement?.checkVisibility())
        found.push(text);
    }
  }
  return found;
}

const textsOn = async (page: Page, wanted: string[]): Promise<string[]> =>
  (await page.evaluate(findTexts, [wanted, ALREADY_THERE] as const).catch(ignoreIfPageGone)) ?? [];

const isSameWrite = (one: Request, other: Request): boolean =>
  one.method() === other.method() && one.url() === other.url() && one.postData() === other.postData();

/** Keeps what is needed to tell an earlier run's data from what this run made. */
export class LeftoverData {
  readonly #session: Session;
  /** What pages showed before it was typed, and their standing words about names that are taken. */
  readonly #shownBefore: Promise<string[]>[] = [];
  readonly #writes: { request: Request; status: number; isExpected: boolean }[] = [];

  constructor(session: Session) {
    this.#session = session;
    session.setup.context.on('response', (response) => {
      const [request, url, status] = [response.request(), response.url(), response.status()];
      const method = request.method();
      if (READING_METHODS.has(method) || !isWrite({ method, url, body: request.postData() ?? '' })) return;
      const isExpected = status >= 400 && session.log.expects({ method, url, status });
      if (this.#writes.push({ request, status, isExpected }) > WRITES_KEPT) this.#writes.shift();
    });
  }

  /** Call it just before the gesture at `index`. The page answers calls in order, so the gesture need not wait for it. */
  lookBefore(index: number, page: Page): void {
    const { spec, setup } = this.#session;
    if (setup.options.hooks?.explain === false || page.url() === 'about:blank') return;
    const typed = spec.steps.map((step) => typedIn(step)?.trim() ?? '');
    const toCome = typed.filter((text, at) => at >= index && text !== '' && typed.indexOf(text) === at);
    if (toCome.length === 0) return;
    const looking = textsOn(page, toCome);
    // Its error is reported by `causes`, if it is ever needed.
    looking.catch(() => {});
    this.#shownBefore.push(looking);
  }

  /** `doubled` is the item or the selector of which the failed step found too many. */
  async causes(page: Page | undefined, doubled = ''): Promise<string[]> {
    const before = (await Promise.all(this.#shownBefore)).flat();
    const listed = before.find((text) => doubled === text || doubled.includes(JSON.stringify(text)));
    const sign = listed
      ? `The page showed ${quoted(listed)} before this run typed it`
      : await this.#refusal(page, before);
    if (!sign) return [];
    const next = this.#session.setup.options.reset
      ? 'Make the --reset command remove it.'
      : 'Pass --reset COMMAND to restore the data before each run, or run `witness stabilize --allow-writes` to give each run values of its own.';
    return [`${sign}, so data left by an earlier run is the likely cause. ${next}`];
  }

  async #refusal(page: Page | undefined, before: string[]): Promise<string | undefined> {
    const writes = this.#writes.filter(({ isExpected }) => !isExpected);
    // An app that sends a write twice is refused because of its own first one.
    if (
      writes.some((one) =>
        writes.some((other) => other.status < 400 && other !== one && isSameWrite(one.request, other.request)),
      )
    )
      return undefined;
    const steps = JSON.stringify(this.#session.spec.steps).toLowerCase();
    const unexpectedIn = (text = ''): string | undefined => {
      const words = ALREADY_THERE.exec(text)?.[0];
      return words && !steps.includes(words.toLowerCase()) ? words : undefined;
    };
    const refusals = writes.map(async ({ request, status }) => {
      const label = `${request.method()} ${withoutQuery(request.url())}`;
      if (status === 409) return `${label} was refused as a conflict`;
      const answer = await answerTo(request);
      const words = unexpectedIn(status >= 400 ? answer : errorInAnswer(answer, 0));
      return words && `The response to ${label} says ${quoted(words)}`;
    });
    const refusal = (await Promise.all(refusals)).findLast(Boolean);
    if (refusal || !page || this.#shownBefore.length === 0) return refusal;
    const said = (await textsOn(page, [])).find((text) => !before.includes(text) && unexpectedIn(text));
    return said && `The page says ${quoted(said)}`;
  }
}
