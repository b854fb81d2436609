// A failed step's evidence, in its place in the list, with the moves that fit.
import { FailureDetails, ImageSources, Note, Picture } from '@witness/report-ui/parts';
import { formatSpec, type StepResult } from '@witness/shared-schema';
import type { ComponentChildren, VNode } from 'preact';
import { type Edit, selectorOf, type StepAddress } from '../../recording/edits.ts';
import { toSpec } from '../../recording/export.ts';
import { addressKey, isClosing, specStepsOf } from '../../recording/numbering.ts';
import { canonical } from '../../recording/patch.ts';
import { Button } from '../controls.tsx';
import { useEditing } from '../steps/editing.ts';
import { useMark } from '../steps/step-number.tsx';
import { focusReplay, useReportOpener } from './replay-bar.tsx';

/** The panel has room for one picture, which comes when the replay has ended. The report has the others. */
export function Evidence({ result, children }: { result: StepResult; children?: ComponentChildren }): VNode {
  const { images = {} } = useEditing().replay.run?.outcome ?? {};
  const openReport = useReportOpener();
  const shown = result.images?.filter(({ path }) => path in images) ?? [];
  const picture = shown.find(({ role }) => role === 'diff') ?? shown[0];
  const enlarge = (event: MouseEvent): void => {
    if (!(event.target as Element).closest('.picture')) return;
    event.preventDefault();
    openReport?.();
  };
  return (
    <section class="stack failure" tabIndex={-1} aria-label={`Why step ${result.number} failed`} onClick={enlarge}>
      <FailureDetails step={{ ...result, images: undefined, wireframes: undefined }} />
      {children}
      <ImageSources.Provider value={images}>
        {picture && <Picture image={picture} alt={`The page when step ${result.number} failed`} />}
      </ImageSources.Provider>
    </section>
  );
}

export function FailureNote({ at }: { at: StepAddress }): VNode | null {
  const { recording, replay, edit, pickAgain } = useEditing();
  const openReport = useReportOpener();
  const { status, step, result, mended, fault } = useMark(at) ?? {};
  if (status !== 'failed' || !step || !result) return null;

  const mend = (change: Edit, done: string): void =>
    void edit(change, `${done} Replay to see that it holds.`).then(focusReplay);
  const take = (): void => {
    const steps = specStepsOf(recording).map((other) => {
      const mark = replay.run?.marks.get(addressKey(other.at));
      // A change fails only the first view that shows it, so the others are renewed with that one.
      const isOtherView =
        step.action === 'expect_view' &&
        other.step.action === step.action &&
        canonical(mark?.step) === canonical(other.step);
      return addressKey(other.at) === addressKey(at) || isOtherView ? mark?.mended : undefined;
    });
    const spec = toSpec(recording);
    const text = formatSpec({ ...spec, steps: spec.steps.map((old, index) => steps[index] ?? old) });
    mend({ type: 'rewrite', text, what: 'taking a new value' }, 'Took the new value.');
  };
  const drop = (): void =>
    mend(
      isClosing(at) ? { type: 'switch-closing', action: step.action, on: false } : { type: 'switch', at, on: false },
      'Switched the check off.',
    );

  return (
    <Evidence result={result}>
      {fault && <Note>{fault}, so it is not offered as the new value.</Note>}
      <div class="actions" hidden={replay.isBusy}>
        {mended && <Button label="Take the new value" onClick={take} />}
        {!mended && selectorOf(step) && <Button label="Pick the element again" onClick={() => pickAgain(at, step)} />}
        {at.check !== undefined && step.action !== 'include' && <Button label="Drop the check" onClick={drop} />}
        {openReport && <Button label="Open the report" onClick={openReport} />}
      </div>
    </Evidence>
  );
}
