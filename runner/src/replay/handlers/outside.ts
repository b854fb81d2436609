// Replays what happens outside the document: permissions, the clipboard, notifications and the browser's validation.
import { matchesText, type Step } from '@witness/shared-schema';
import { quoted } from '../../support/printable.ts';
import { StepFailure } from '../failure.ts';
import { operate } from '../page-agent.ts';
import { ignoreIfPageGone } from '../page-gone.ts';
import { retry } from '../retry.ts';
import type { Handlers, StepRun } from '../step-run.ts';
import { shown } from './text-checks.ts';

const sinceGesture = ({ session }: StepRun): number => performance.now() - (session.gestures.at(-1)?.at ?? 0);
/** The page counts back from when the question reaches it, which is later than it was asked. */
const ASKING_SLACK_MS = 50;

const allowsNotifications = (step: Step): boolean => step.action === 'allow' && step.permission === 'notifications';

/** Chromium's headless shell says `denied` in `Notification.permission`, before a page has asked and after it is allowed. */
async function showPermission(run: StepRun, state: 'default' | 'granted'): Promise<void> {
  const { context } = run.session.setup;
  const script = `void (window.Notification && Object.defineProperty(Notification, 'permission', { get: () => '${state}' }))`;
  const frames = context.pages().flatMap((page) => page.frames().filter((frame) => frame.url() !== ''));
  await run.guard(context.addInitScript(script));
  await run.guard(Promise.all(frames.map((frame) => frame.evaluate(script).catch(ignoreIfPageGone))));
}

/** A page gets its answer at once, so what the steps after a gesture allow is granted before it. */
export async function grantPermissions(run: StepRun, followers: [number, Step][]): Promise<void> {
  const { context } = run.session.setup;
  const { gestures, spec } = run.session;
  if (gestures.length === 0 && spec.steps.some(allowsNotifications)) await showPermission(run, 'default');
  for (const [, step] of followers) {
    if (step.action !== 'allow') continue;
    const { permission, latitude = 0, longitude = 0 } = step;
    if (permission === 'geolocation') await run.guard(context.setGeolocation({ latitude, longitude }));
    await run.guard(context.grantPermissions([permission]));
    if (allowsNotifications(step)) await showPermission(run, 'granted');
  }
}

function expectOutside(
  kind: 'clipboard' | 'notification',
  step: Step<'expect_clipboard' | 'expect_notification'>,
  run: StepRun,
): Promise<string> {
  return retry(run, async () => {
    const asked = { kind, withinMs: sinceGesture(run) + ASKING_SLACK_MS };
    const frames = run
      .page()
      .frames()
      .filter((frame) => frame.url() !== '');
    const answers = frames.map((frame) => operate(frame, 'html', 'outsideEffects', asked).catch(ignoreIfPageGone));
    const all = (await run.guard(Promise.all(answers))).flatMap((answer) => answer?.value ?? []);
    // The clipboard holds only what was copied last.
    const texts = kind === 'clipboard' ? all.slice(-1) : all;
    const found = shown(run, texts.join('", "'));
    if (texts.some((text) => matchesText(text, { ...step, exact: true }))) return `"${found}"`;
    const expected = step.pattern ?? String(step.text);
    const did = kind === 'clipboard' ? 'copied' : 'notified of';
    const detail = `The page ${did} ${texts.length > 0 ? `"${found}"` : 'nothing'}; expected ${quoted(expected)}.`;
    throw new StepFailure({ detail, expected, found });
  });
}

export const outside: Handlers<'allow' | 'expect_clipboard' | 'expect_notification' | 'expect_invalid'> = {
  allow: (step, run) => grantPermissions(run, [[run.index, step]]),
  expect_clipboard: (step, run) => expectOutside('clipboard', step, run),
  expect_notification: (step, run) => expectOutside('notification', step, run),
  expect_invalid: (_step, run) =>
    retry(run, async () => {
      if (await run.ask('wasRefused', sinceGesture(run) + ASKING_SLACK_MS)) return;
      throw new StepFailure({ detail: `The browser did not refuse ${run.subject} as invalid.` });
    }),
};
