// Tells when a failure is likely due to a saved sign-in that no longer works.
import { signsOut } from '@witness/shared-schema';
import { ignoreIfPageGone } from '../page-gone.ts';
import type { Session } from '../session.ts';

const SIGN_IN_CONTROL = /^\s*(sign|log)[ -]?(in|on)\s*$/i;

/** For a failure at `index`. Undefined unless the spec starts from a saved sign-in, and there is a sign that it has ended. */
export async function deadSignIn({ spec, tabs }: Session, index: number): Promise<string | undefined> {
  const { storageState, steps } = spec;
  const signOut = steps.findIndex(signsOut);
  if (!storageState || (signOut >= 0 && signOut < index)) return undefined;
  if (signOut >= 0)
    return `Step ${signOut + 1} signs out, which may have ended the sign-in that is saved in ${storageState}. Sign in with steps instead.`;
  const page = tabs.at(0);
  const prompts = page?.locator('input[type=password]').or(page.locator('a, button', { hasText: SIGN_IN_CONTROL }));
  const isAsked = await prompts?.filter({ visible: true }).count().catch(ignoreIfPageGone);
  return isAsked
    ? `The page asks to sign in, so the sign-in that is saved in ${storageState} may have expired, or been signed out. Save it again.`
    : undefined;
}
