// Fails a view that shows one role a control which only other roles had.
import { foreignControls } from '@witness/shared-schema/views';
import { StepFailure } from '../failure.ts';
import { pageModule } from '../page-agent.ts';
import { ignoreIfPageGone } from '../page-gone.ts';
import { retry } from '../retry.ts';
import type { StepRun } from '../step-run.ts';

/** Call it on a view of the recorded size. A control that an earlier view has failed for does not fail this one too. */
export async function refuseForeignControls(run: StepRun): Promise<void> {
  const { spec, setup, viewFaults } = run.session;
  const roles = await setup.loaded.roles?.();
  const role = roles && roles.views.size > 1 ? roles.rolesIn(spec)[run.index] : undefined;
  if (!roles || role === undefined) return;
  const keyOf = ({ words }: { words: string }): string => `${role} is shown ${words}`;
  let found: ReturnType<typeof foreignControls> = [];
  async function attempt(): Promise<void> {
    const present = await run.guard(pageModule(run.page().mainFrame(), 'view').outline([]).catch(ignoreIfPageGone));
    found = (present ? foreignControls(present, role!, roles!.views) : []).filter(
      (each) => !viewFaults.has(keyOf(each)),
    );
    const [first, ...rest] = found.map(
      ({ kind, words, owner }) =>
        `The ${kind} "${words}" is shown to ${role}. It was recorded for ${owner}, and not for this role.`,
    );
    const next = 'If this role is meant to have it, record that again, or add an expect_visible step that names it.';
    if (first) throw new StepFailure({ detail: first, causes: [...rest, next] });
  }
  await retry(run, attempt, { always: true }).finally(() => {
    for (const control of found) viewFaults.set(keyOf(control), run.index + 1);
  });
}
