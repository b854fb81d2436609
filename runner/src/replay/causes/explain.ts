// Finds the likely causes of a failed step.
import type { Phrase, Topic } from '@witness/extension/page';
import type { StepResult } from '@witness/shared-schema';
import type { Frame } from 'playwright-core';
import { firstLineOf } from '../../support/errors.ts';
import type { FailureDetails } from '../failure.ts';
import { operate } from '../page-agent.ts';
import { ignoreIfPageGone } from '../page-gone.ts';
import { sourcesOfFailure } from '../sources/failure-sources.ts';
import type { StepRun } from '../step-run.ts';
import { deadSignIn } from './dead-sign-in.ts';
import { eventCauses } from './events.ts';
import { formatPhrase } from './phrases.ts';

const FRAME_TIMEOUT_MS = 3000;
/** Allows for the time that a call takes to reach the page. */
const ASKING_SLACK_MS = 20;

/** Of `a >> b >> c`, the shortest beginning that already finds nothing. */
async function failingStart(run: StepRun, frame: Frame, selector: string): Promise<string> {
  const parts = selector.split(' >> ');
  for (let length = 1; length < parts.length; length++) {
    const start = parts.slice(0, length).join(' >> ');
    if ((await run.guard(frame.locator(start).count()).catch(() => 1)) === 0) return start;
  }
  return selector;
}

/** An element that is there, but in another frame or tab than the step names. */
async function foundElsewhere(run: StepRun, own: Frame, selector: string): Promise<string[]> {
  const { tabs } = run.session;
  const others = tabs.open.flatMap((page) => page.frames()).filter((frame) => frame !== own && frame.url() !== '');
  if (others.length === 0) return [];
  const search = others.map(async (frame) => ((await frame.locator(selector).count()) > 0 ? frame : Promise.reject()));
  const frame = await Promise.race([Promise.any(search), run.session.sleep(FRAME_TIMEOUT_MS)]).catch(() => undefined);
  if (!frame) return [];
  if (frame.page() === own.page()) return [`It is in the frame at ${frame.url()}. Name that frame in "frame".`];
  return [`It is in another tab, at ${frame.url()}. Add "tab": ${tabs.numberOf(frame.page())} to the step.`];
}

/**
 * How far back a toggled class may be the cause, in ms. For a style: any input since the page loaded, or else the
 * loading. For anything else: the last gesture, if it was input.
 */
function bearingTime({ session: { gestures } }: StepRun, { about }: Topic): number {
  const loadedAt = gestures.findLastIndex(({ isInput }) => !isInput);
  const inputs = gestures.slice(loadedAt + 1);
  const first = about === 'style' ? (inputs[0] ?? gestures[loadedAt]) : inputs.at(-1);
  return first ? performance.now() - first.at + ASKING_SLACK_MS : 0;
}

/** Adds the phrases of its sentences to `phrases`. */
async function pageCauses(run: StepRun, topic: Topic, phrases: Phrase[]): Promise<string[]> {
  const { lastFrame: frame, sought = 'html', session } = run;
  if (!frame) return [];
  const isMissing = topic.about === 'missing';
  // The tab that a kept check was made from still shows the element.
  const elsewhere = isMissing && !run.step.kept ? await foundElsewhere(run, frame, sought) : [];
  if (elsewhere.length > 0) return elsewhere;
  const selector = isMissing ? await failingStart(run, frame, sought) : sought;
  // The clocks are compared before the page looks for causes, which takes longer than a quick step does.
  const askedAt = performance.now();
  const now = await run.guard(frame.evaluate(() => performance.now()));
  const since = now - bearingTime(run, topic);
  const asking = operate(frame, isMissing ? 'html' : sought, 'explain', { topic, selector, since, now });
  const { value: sentences = [] } = await run.guard(asking);
  phrases.push(...sentences.flat());
  const worded = sentences.map(async (sentence) =>
    (await Promise.all(sentence.map((phrase) => formatPhrase(session, phrase, askedAt)))).join(''),
  );
  return [
    ...(selector === sought ? [] : [`Its beginning, ${selector}, matches nothing.`]),
    ...(await Promise.all(worded)),
  ];
}

/** Why a step failed, a sentence each, and where in the app's source, as far as the browser can tell. */
export async function explainFailure(
  run: StepRun,
  details: FailureDetails,
): Promise<Required<Pick<StepResult, 'causes' | 'sources'>>> {
  const { topic, causes = [], detail, doubled } = details;
  if (run.session.setup.options.hooks?.explain === false) return { causes, sources: [] };
  const warn = (error: unknown): void =>
    run.session.ending
      ? undefined
      : run.session.warn(`The search for a cause failed: ${firstLineOf(error)}`, run.place);
  const phrases: Phrase[] = [];
  const inPage = topic && (await pageCauses(run, topic, phrases).catch(ignoreIfPageGone).catch(warn));
  const { leftovers, tabs, hasFailed } = run.session;
  // Said once, at the first failure.
  const leftover = !hasFailed && (await run.guard(leftovers.causes(tabs.at(run.step.tab ?? 0), doubled)).catch(warn));
  const signIn = !hasFailed && (await run.guard(deadSignIn(run.session, run.index)).catch(warn));
  const others = [...(leftover || []), ...(inPage || []), ...causes, ...eventCauses(run.session, detail)];
  return { causes: signIn ? [...others, signIn] : others, sources: await sourcesOfFailure(run, details, phrases) };
}
