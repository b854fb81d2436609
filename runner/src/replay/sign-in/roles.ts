// The people who are signed in during one replay, and `switch_role`. They take turns in one browser context.
import type { Spec } from '@witness/shared-schema';
import { NoVerdict } from '../../support/errors.ts';
import { settle } from '../retry.ts';
import type { Handler } from '../step-run.ts';
import { movedTo, readSignIn, replaceSignIn } from './browser-state.ts';

/** The set-up whose person makes the step at `index`. */
function setUpAt({ setup, steps }: Spec, index: number): string | undefined {
  return steps.slice(0, index).findLast((step) => step.action === 'switch_role')?.setup ?? setup;
}

export const switchRole: Handler<'switch_role'> = async ({ setup: role }, run) => {
  const { session, index } = run;
  const { context, loaded, base } = session.setup;
  if (!loaded.signIns?.has(role))
    throw new NoVerdict(`The set-up ${role} was not loaded. Load the spec from its file.`);
  // What the last gesture sent must arrive as its own person's.
  await settle(run, { always: true });
  const leaving = setUpAt(session.spec, index);
  // The app may have renewed a token, or stored a draft.
  if (leaving) loaded.signIns.set(leaving, await readSignIn(session));
  session.loops.expect({ loads: 0, tabs: 1 });
  const earlier = session.tabs.count;
  await run.guard(replaceSignIn(context, movedTo(loaded.signIns.get(role)!, base)), Infinity);
  session.tabs.forgetFirst(earlier);
};
