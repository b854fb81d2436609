// Fails a view that shows one role a control which only other roles had. Like an audit's finding, `update` never takes it.
import { foreignControls } from '@witness/shared-schema/views';
import { formatViewport } from '../../spec/viewport.ts';
import { StepFailure } from '../failure.ts';
import { pageModule } from '../page-agent.ts';
import { ignoreIfPageGone } from '../page-gone.ts';
import { retry } from '../retry.ts';
import type { StepRun } from '../step-run.ts';

const IF_MEANT = 'If this role is meant to have it, record that again, or add an expect_visible step that names it.';

/** A control that an earlier view has failed for does not fail this one too. */
export async function refuseForeignControls(run: StepRun): Promise<void> {
  const { spec, setup, foreignControls: reported } = run.session;
  // At another size a page is meant to show other controls.
  if (formatViewport(setup.options.viewport ?? spec.viewport) !== formatViewport(spec.viewport)) return;
  const roles = await setup.loaded.roles?.();
  const role = roles && roles.views.size > 1 ? roles.rolesIn(spec)[run.index] : undefined;
  if (!roles || role === undefined) return;
  const earlier = spec.steps
    .slice(0, run.index)
    .flatMap((step) => (step.action === 'expect_view' && step.outline ? [step.outline] : []));
  let found: string[] = [];
  const attempt = async (): Promise<void> => {
    const present = await run.guard(pageModule(run.page().mainFrame(), 'view').outline([]).catch(ignoreIfPageGone));
    found = (present ? foreignControls(present, role, roles.views, earlier) : [])
      .map(
        ({ kind, words, owner }) =>
          `The ${kind} "${words}" is shown to ${role}. It was recorded for ${owner}, and not for this role.`,
      )
      .filter((sentence) => !reported.has(sentence));
    if (found[0]) throw new StepFailure({ detail: found[0], causes: [...found.slice(1), IF_MEANT] });
  };
  await retry(run, attempt, { atOnce: true }).finally(() => found.forEach((sentence) => reported.add(sentence)));
}
