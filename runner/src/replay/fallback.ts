// Finds a step's element by its fallback selectors when its own selector matches nothing.
import { kindOf } from '@witness/shared-schema';
import type { Page } from 'playwright-core';
import { followersOf, startsGesture } from '../spec/gestures.ts';
import { saysItDestroys } from '../support/destructive-words.ts';
import { quoted } from '../support/printable.ts';
import { hasOtherWords, isById } from './fallback-rules.ts';
import type { ValueOf } from './page-agent.ts';
import type { StepRun } from './step-run.ts';

/** These hold for most pages, or for any element that was clicked. */
export const SAYS_NOTHING_OF_EFFECT = /^audit$|^expect_view$|^expect_(console_errors|network_errors|focused)$/;
/** These are about what a gesture causes, so they can't hold before it. */
const ABOUT_EFFECT = /^expect_(effect|request|download|style_changed|screenshot)$/;
/** A field's state is checked on the field that the gesture used, whatever its label has become. */
const OF_FIELD = /^expect_(value|checked|focused|enabled|attribute)$/;

/** Whether a check follows the gesture that does not hold yet. What is put in a field may be checked only once it is sent. */
async function isFollowedByCheck(
  { session, index, step: gesture }: StepRun,
  { tag }: ValueOf<'identity'>,
): Promise<boolean> {
  const isField = /^(input|textarea|select)$/.test(tag) || /^(fill|type|hover)$/.test(gesture.action);
  const { steps } = session.spec;
  for (let at = index; steps[at] && steps[at]!.action !== 'goto'; at++) {
    if (!startsGesture(steps[at]!)) continue;
    const checks = followersOf(steps, at).filter(
      ([, step]) => kindOf(step) === 'check' && !SAYS_NOTHING_OF_EFFECT.test(step.action),
    );
    for (const [checkAt, { action }] of checks)
      if (ABOUT_EFFECT.test(action) || !(await session.holdsNow(checkAt))) return true;
    if (!isField) break;
  }
  return false;
}

/** No later check could undo such a gesture. */
const newlyDestroys = ({ step, subject }: StepRun, match: ValueOf<'identity'>): boolean =>
  startsGesture(step) && match.words.some(saysItDestroys) && !saysItDestroys(subject);

/** What `update` takes for the renamed element. A gesture is tried on it only if a check will show whether that was right. */
async function findRenamed(run: StepRun): Promise<string | undefined> {
  const { session, index, lastFrame, subject } = run;
  const finding = lastFrame && session.setup.options.hooks?.findRenamed?.(index, lastFrame, subject);
  const selector = finding && (await run.guard(finding, Infinity));
  if (!selector || !startsGesture(run.step)) return selector;
  const { value: match } = await run.query('identity', undefined, selector);
  return match && !newlyDestroys(run, match) && (await isFollowedByCheck(run, match)) ? selector : undefined;
}

/** A check never lands on other words. A gesture may, by an id, if a check of its effect follows. */
async function objectionToWords(
  run: StepRun,
  fallback: string,
  match: ValueOf<'identity'>,
): Promise<string | undefined> {
  const { step, session, subject } = run;
  const reads = `its match reads ${quoted(session.redact(match.words[0] ?? ''))}`;
  if (newlyDestroys(run, match)) return reads;
  if (!hasOtherWords(subject, match)) return undefined;
  const isControl = /^(a|button|input|select|summary|textarea)$/.test(match.tag);
  if (session.setup.options.hooks?.findRenamed && isControl && isById(fallback)) return undefined;
  if (!startsGesture(step))
    return session.drifted.get(subject) === fallback && OF_FIELD.test(step.action) ? undefined : reads;
  if (!isById(fallback)) return `${reads}, and only an id may stand for other words`;
  return (await isFollowedByCheck(run, match)) ? undefined : `${reads}, and no check of its effect follows`;
}

async function hasRole(run: StepRun, selector: string, role: string): Promise<boolean> {
  const { frame } = await run.frame();
  const ofRole = frame.getByRole(role as Parameters<Page['getByRole']>[0], { includeHidden: true });
  return (await run.guard(frame.locator(selector).and(ofRole).count()).catch(() => 0)) > 0;
}

/**
 * The first fallback whose match is unique, visible and of the step's kind. A wrong element would turn a broken app
 * into a PASS, so any doubt is a refusal, and so are two fallbacks that disagree.
 */
export async function findFallback(run: StepRun): Promise<{ selector?: string; refusals: string[] }> {
  const { fallbacks = [], element } = run.step as { fallbacks?: string[]; element?: string };
  const accepted = new Map<number, string>();
  const refusals: string[] = [];
  for (const selector of fallbacks) {
    const { count, value, inHiddenFrame } = await run.query('identity', undefined, selector);
    if (!value) continue;
    let objection: string | undefined;
    if (count > 1) objection = `it matches ${count} elements`;
    else if (!value.shown || inHiddenFrame) objection = 'its match is not visible';
    else if (element && value.tag !== element.toLowerCase() && !(await hasRole(run, selector, element))) {
      objection = `its match is a <${value.tag}>, not of the kind "${element}"`;
    } else objection = await objectionToWords(run, selector, value);
    if (objection) refusals.push(`The fallback ${selector} was refused: ${objection}.`);
    else if (!accepted.has(value.id)) accepted.set(value.id, selector);
  }
  const selectors = [...accepted.values()];
  if (selectors.length < 2) return { selector: selectors[0] ?? (await findRenamed(run)), refusals };
  return { refusals: [`The fallbacks ${selectors.join(' and ')} were refused: they match different elements.`] };
}
