// Asks the page for a selector and a check for each difference that a mutant made.
import { FILE, SENT } from './traffic-mutants.ts';
import { holdsSecret } from '@witness/shared-schema/secrets';
import { maskForSpec } from '../../spec/known-secrets.ts';
import type { Suggestion } from '@witness/extension/page';
import { escapePattern, type StepInput } from '@witness/shared-schema';
import type { Frame } from 'playwright-core';
import { pageModule, selectorsToFrame } from '../../replay/page-agent.ts';
import { BROWSER, framesOf, orUndefined } from './checkpoint.ts';
import type { FrameDifference } from './differences.ts';
import { type Measurement, type Pause, typedIn } from './watched-run.ts';

/** A difference, with what only the page could tell of it. */
export interface SuggestedCheck extends Partial<Pick<Suggestion, 'selector' | 'step' | 'box'>> {
  difference: FrameDifference;
}

const PICTURE_TIME_MS = 5000;

function stepOnBrowser({ fact, clean }: FrameDifference): StepInput | undefined {
  if (clean === undefined) return undefined;
  if (fact === FILE || fact.startsWith(SENT)) return JSON.parse(clean) as StepInput;
  return fact === 'download'
    ? { action: 'expect_download', reason: 'the file is downloaded' }
    : { action: 'answer_dialog', accept: false, message: escapePattern(clean), reason: 'the app asks first' };
}

async function askPage(
  { loaded, replay }: Measurement,
  frame: Frame,
  difference: FrameDifference,
): Promise<SuggestedCheck> {
  const suggestion = await pageModule(frame, 'suggest-check').suggestCheck(difference, typedIn(loaded.spec.steps));
  // A selector may quote a part of a secret, which redaction would not know.
  const words = suggestion && suggestion.context + JSON.stringify(suggestion.step);
  if (!suggestion || holdsSecret(words, maskForSpec(loaded, replay.cwd))) return { difference };
  const [selectors, tab] = [await selectorsToFrame(frame), Number.parseInt(difference.frame)];
  const step = suggestion.step && {
    ...suggestion.step,
    ...(selectors.length > 0 && { frame: selectors }),
    ...(tab > 0 && { tab }),
  };
  return { difference, selector: suggestion.selector, step, box: selectors.length > 0 ? undefined : suggestion.box };
}

export async function suggestChecks(
  measurement: Measurement,
  pause: Pause,
  differences: FrameDifference[],
): Promise<SuggestedCheck[]> {
  const frames = framesOf(pause.tabs);
  const advising = differences.map(async (difference) => {
    if (difference.frame === BROWSER) return { difference, step: stepOnBrowser(difference) };
    const frame = frames.get(difference.frame);
    return (frame && (await orUndefined(frame, askPage(measurement, frame, difference)))) ?? { difference };
  });
  return Promise.all(advising);
}

export async function placeOfRule(pause: Pause, key: string, frameKey: string): Promise<string | undefined> {
  const frame = framesOf(pause.tabs).get(frameKey);
  const rule = frame && (await orUndefined(frame, pageModule(frame, 'suggest-check').findRule(key)));
  return rule && (await pause.view.placeOfRule(rule)).replace(/^in /, '');
}

/** The screen, or for an element that is off it, a screenful around the element. The page is not scrolled. */
export async function takePicture(
  { tabs, view }: Pause,
  { frame, depth }: FrameDifference,
): Promise<Buffer | undefined> {
  const open = tabs.filter((tab) => !tab.isClosed());
  const page = open.find((tab) => tab === tabs[Number.parseInt(frame)]) ?? open[0];
  const size = page?.viewportSize();
  if (!page || !size) return undefined;
  const shoot = async (clip?: { x: number; y: number; width: number; height: number }): Promise<Buffer> =>
    page.screenshot({
      fullPage: !!clip,
      clip,
      mask: await view.secretMasks(page),
      caret: 'initial',
      scale: 'css',
      timeout: PICTURE_TIME_MS,
    });
  const around =
    depth === undefined || frame.includes('.')
      ? undefined
      : { ...size, x: 0, y: Math.max(0, Math.round(depth - size.height / 3)) };
  return orUndefined(
    page.mainFrame(),
    // A survivor counts without its picture.
    shoot(around)
      .catch(() => shoot())
      .catch(() => undefined),
  );
}
