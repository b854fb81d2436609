// Finds what became of words that a check seeks anywhere within an element, when no text there is like them.
import type { Step } from '@witness/shared-schema';
import { StepFailure } from '../../replay/failure.ts';
import type { StepView } from '../../replay/options.ts';
import { pageModule } from '../../replay/page-agent.ts';
import { ignoreIfPageGone } from '../../replay/page-gone.ts';
import { outlinesAround } from './outlines-around.ts';

const WATCH_EVERY_MS = 200;
/** What is shown for less than about a second is a state on the way, not an answer. */
const LEAST_SIGHTINGS = 4;
/** No element reads this, so a search for it gives all the texts that there are. */
const NO_TEXT = '\0';
const IN_PROGRESS = /(…|\.\.\.)$/;

export const seeksInside = (step: Step): step is Step<'expect_text'> =>
  step.action === 'expect_text' && step.inside === true && step.present;

/** What the smallest elements within the step's element read now. Nothing, while its page or frame is not there. */
export async function textsShown(view: StepView): Promise<string[]> {
  const reading = view.of(view.index, view.step).read('readsInside', { text: NO_TEXT });
  const read = await reading.catch((error: unknown) =>
    error instanceof StepFailure ? undefined : Promise.reject(error),
  );
  return read?.texts ?? [];
}

/** The words that stand where the recorded views have the step's. */
export async function wordsInPlace(view: StepView, steps: Step[]): Promise<string | undefined> {
  const [{ step, index }, frame] = [view, view.page()?.mainFrame()];
  if (!frame || !seeksInside(step) || step.text === undefined) return undefined;
  return pageModule(frame, 'renames')
    .wordsInPlaceOf(String(step.text), outlinesAround(steps, index))
    .catch(ignoreIfPageGone);
}

/** Watches while a check of a toast runs. Call the result after it, for the words that came and went, if just one text did. */
export function watchForToast(view: StepView, before: string[]): () => Promise<string | undefined> {
  const readings: Promise<string[]>[] = [];
  const timer = setInterval(() => {
    readings.push(textsShown(view));
    // Its error is thrown below, unless the replay has ended before.
    readings.at(-1)!.catch(() => clearInterval(timer));
  }, WATCH_EVERY_MS).unref();
  const stop = (): void => clearInterval(timer);
  view.context.once('close', stop);
  return async () => {
    view.context.off('close', stop);
    stop();
    const sightings = (await Promise.all(readings)).flatMap((lines) => [...new Set(lines)]);
    const lasting = [...before, ...(await textsShown(view))];
    const passing = [...new Set(sightings)].filter(
      (line) =>
        !lasting.includes(line) &&
        !IN_PROGRESS.test(line) &&
        sightings.filter((each) => each === line).length >= LEAST_SIGHTINGS,
    );
    return passing.length === 1 ? passing[0] : undefined;
  };
}
