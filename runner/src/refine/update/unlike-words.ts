// Finds what became of words that a check seeks anywhere within an element, when no text there is like them.
import type { Step } from '@witness/shared-schema';
import type { StepView } from '../../replay/options.ts';
import { pageModule } from '../../replay/page-agent.ts';
import { ignoreIfPageGone } from '../../replay/page-gone.ts';
import { outlinesAround } from './outlines-around.ts';

const WATCH_EVERY_MS = 200;
/** What is shown for less than about a second is a state on the way, not an answer. */
const LEAST_SIGHTINGS = 4;
const IN_PROGRESS = /(…|\.\.\.)$/;

export const seeksInside = (step: Step): step is Step<'expect_text'> =>
  step.action === 'expect_text' && step.inside === true && step.present;

/** The lines of text that the step's element shows now. */
export async function linesShown(view: StepView): Promise<string[]> {
  const texts = await (await view.target())?.allInnerTexts().catch(ignoreIfPageGone);
  return (
    texts?.[0]
      ?.split('\n')
      .map((line) => line.trim())
      .filter(Boolean) ?? []
  );
}

/** The words that stand where the recorded views have the step's. */
export async function wordsInPlace(view: StepView, steps: Step[]): Promise<string | undefined> {
  const [{ step, index }, frame] = [view, view.page()?.mainFrame()];
  if (!frame || !seeksInside(step) || step.text === undefined) return undefined;
  return pageModule(frame, 'renames')
    .wordsInPlaceOf(String(step.text), outlinesAround(steps, index))
    .catch(ignoreIfPageGone);
}

/** Watches while a check of a toast runs. Call the result after it, for the words that came and went, if just one line did. */
export function watchForToast(view: StepView, before: string[]): () => Promise<string | undefined> {
  const readings: Promise<string[]>[] = [];
  const timer = setInterval(() => {
    readings.push(linesShown(view));
    // Its error is thrown below, unless the replay has ended before.
    readings.at(-1)!.catch(() => clearInterval(timer));
  }, WATCH_EVERY_MS).unref();
  const stop = (): void => clearInterval(timer);
  view.context.once('close', stop);
  return async () => {
    view.context.off('close', stop);
    stop();
    const sightings = (await Promise.all(readings)).flatMap((lines) => [...new Set(lines)]);
    const lasting = [...before, ...(await linesShown(view))];
    const passing = [...new Set(sightings)].filter(
      (line) =>
        !lasting.includes(line) &&
        !IN_PROGRESS.test(line) &&
        sightings.filter((each) => each === line).length >= LEAST_SIGHTINGS,
    );
    return passing.length === 1 ? passing[0] : undefined;
  };
}
