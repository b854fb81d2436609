// Skips an optional gesture whose element is not shown, and makes up for it if the element turns up later.
import { isOptional, skippedWith } from '../spec/gestures.ts';
import { StepFailure } from './failure.ts';
import { handlerOf } from './handlers/table.ts';
import { settle } from './retry.ts';
import type { Session } from './session.ts';
import { StepRun } from './step-run.ts';

async function isShown(run: StepRun): Promise<boolean> {
  try {
    const { value = false, inHiddenFrame } = await run.query('shown');
    return value && !inHiddenFrame;
  } catch (error) {
    // Its frame or its tab is not there either.
    if (error instanceof StepFailure) return false;
    throw error;
  }
}

export class OptionalSteps {
  readonly #session: Session;
  /** Why each was skipped, by its index. */
  readonly #reasons = new Map<number, string>();
  readonly #gestures = new Set<number>();

  constructor(session: Session) {
    this.#session = session;
  }

  async whySkipped(index: number): Promise<string | undefined> {
    const { steps } = this.#session.spec;
    if (!isOptional(steps[index]!)) return this.#reasons.get(index);
    const run = new StepRun(this.#session, index);
    if (await isShown(run)) return undefined;
    await settle(new StepRun(this.#session, index, { action: 'wait', ms: 0 }), { thorough: true });
    if (await isShown(run)) return undefined;
    this.#gestures.add(index);
    for (const at of skippedWith(steps, index))
      this.#reasons.set(at, `Skipped: step ${index + 1} is optional, and ${run.subject} is not shown.`);
    return this.#reasons.get(index);
  }

  /** Makes a gesture. If a wall that came late keeps it from its element, the wall's gestures are made first. */
  async pastLateWall(run: StepRun, gesture: () => Promise<string | void>): Promise<string | void> {
    try {
      return await gesture();
    } catch (error) {
      // A modal dialog may also hide the page from selectors by role.
      const isKeptAway = error instanceof StepFailure && /^(blocked|missing)$/.test(error.details.topic?.about ?? '');
      const made = isKeptAway ? await this.#catchUp() : [];
      if (made.length === 0) throw error;
      run.restartClock();
      await gesture();
      return `The optional step ${made.join(', ')} was made first: its element came late.`;
    }
  }

  /** Gives the numbers of the steps that it made. */
  async #catchUp(): Promise<number[]> {
    const made: number[] = [];
    for (const index of this.#gestures) {
      const run = new StepRun(this.#session, index);
      if (!(await isShown(run))) continue;
      this.#gestures.delete(index);
      made.push(index + 1);
      await handlerOf(run.step)(run.step, run);
      this.#session.settling.noteActivity();
      await settle(run, { always: true });
    }
    return made;
  }
}
