// Kept claims: after a write, a fresh load of the page must still show what was written.
import { orderFields, type Step, type StepInput, typedIn } from '@witness/shared-schema';
import type { Replay } from './gather.ts';
import type { Plan } from './plan.ts';
import { writesOf } from './writes.ts';

const REASON = 'it is still there after a fresh load';

const lettersOf = (text: string): string => text.toLowerCase().replace(/[.,]00\b|[^\p{L}\d$]|\$(?=\d)/gu, '');

/** Of a gesture's claims, the one that best shows its write, cut down to that. */
function echoOf(claims: Step[], entered: string[]): StepInput | undefined {
  const isEntered = (text: unknown): boolean =>
    entered.some((value) => lettersOf(value) !== '' && lettersOf(String(text)).includes(lettersOf(value)));
  const lasting = claims.filter(({ transient }) => !transient);
  for (const step of lasting) {
    if (step.action !== 'expect_list') continue;
    const [items, { selector, frame, tab, without }] = [step.items?.filter(isEntered) ?? [], step];
    if (items.length > 0) return { action: 'expect_list', selector, frame, tab, items: items.slice(-1) };
    // The others show that the list has loaded.
    if (without && !step.exact)
      return { action: 'expect_list', selector, frame, tab, items: step.items?.slice(0, 1), without };
  }
  const step =
    lasting.find(
      (each) =>
        each.action === 'expect_text' &&
        each.present &&
        isEntered(each.text ?? each.pattern) &&
        each.reason !== 'the app answers',
    ) ??
    lasting.find(
      (each) =>
        each.action === 'expect_checked' ||
        (each.action === 'expect_text' && each.present && each.reason?.endsWith(' is right')),
    );
  // Without the defaults that were filled in as it was read.
  const isDefault = ([name, value]: [string, unknown]): boolean =>
    name === 'present' ? value === true : value === false && name !== 'checked';
  return step && (Object.fromEntries(Object.entries(step).filter((field) => !isDefault(field))) as StepInput);
}

export function tryKeptClaims(plan: Plan): void {
  for (const gesture of new Set(writesOf(plan).map((write) => write.gesture))) {
    const followers = plan.followersOf(gesture);
    const last = followers.at(-1)![0];
    const entered = plan.steps.slice(0, gesture + 1).flatMap((step) => typedIn(step) ?? []);
    const sent = writesOf(plan).flatMap((write) =>
      write.gesture === gesture ? write.values.map(([, value]) => value) : [],
    );
    const echo = echoOf(
      followers.map(([, step]) => step),
      sent.length > 0 ? sent : entered.slice(-1),
    );
    if (!echo || followers.some(([, { kept }]) => kept) || plan.editor.insertionIndex(last) === undefined) continue;
    const reason = 'without' in echo && echo.without ? 'it is still gone after a fresh load' : REASON;
    plan.trials.add({ index: last, insert: orderFields({ ...echo, timeout: undefined, kept: true, reason }) });
  }
}

/** Takes out the trials that did not hold each time, and those after a write whose answer was a fresh load anyway. */
export function settleKeptClaims(plan: Plan, replays: Replay[]): string[] {
  const notices: string[] = [];
  for (const trial of plan.trials) {
    const gesture = plan.gestureOf(trial.index);
    const failure = replays.map(({ failedTrials }) => failedTrials.get(trial)).find(Boolean);
    const isLoaded = replays.every(({ loads }) => loads.has(gesture));
    if (failure ?? isLoaded) plan.trials.delete(trial);
    else plan.note(gesture, 'Added a check that a fresh load still shows what this wrote.');
    const { file, line } = plan.editor.loaded.places[gesture]!;
    if (failure?.status === 'failed' && !isLoaded)
      notices.push(
        `${file}:${line}  A fresh load does not show what this wrote, so that is not checked. If it should, that is a bug. ${failure.detail}`,
      );
  }
  return notices;
}
