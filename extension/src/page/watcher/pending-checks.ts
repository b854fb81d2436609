// Keeps the checks of recent gestures, and rewrites or withdraws them as the page goes on changing.
import { type LiveSnapshot, nodeOf } from '../snapshot/live-snapshot.ts';
import type { StepInput } from '@witness/shared-schema';
import { holds } from '../dom/tree.ts';
import { keyOf } from '@witness/shared-schema/claims';
import { countReading, holdsOn } from '../evidence/holds.ts';
import type { EffectWarning } from '../evidence/warnings.ts';
import type { LiveCheck } from './check-writer.ts';
import { runningTime } from '../dom/running-time.ts';

interface WrittenCheck {
  key: string;
  step: StepInput;
  before?: Record<string, string>;
  alternatives?: string[];
}

/** All that is known so far of one gesture's effects in one document. A later report replaces it. */
export interface EffectReport {
  gesture: number;
  /** When the last of these effects happened, in ms since 1970. */
  changedAt: number;
  checks: WrittenCheck[];
  warnings: EffectWarning[];
}

interface PendingCheck extends LiveCheck {
  /** When it was first seen to hold. */
  since: number;
}

interface GestureChecks {
  lines: PendingCheck[];
  warnings: EffectWarning[];
  changedAt: number;
}

/** What stood this long before a timer took it away was meant to be read. */
const SHORTEST_TOAST_MS = 700;
/** A check that must wait longer than this gets a time-out of its own; the default is 5 s. */
const LATE_MS = 2500;
/** A replay would wait too long for a toast that stays longer than this. */
const LONGEST_TOAST_MS = 12_000;
/** What a toast gets to go in a replay, beyond the time that it stayed. */
const TOAST_MARGIN_MS = 3000;
const MOST_GESTURES_OPEN = 6;
const IN_PROGRESS = /loading|please wait|\.\.\.$|…$/i;

const same = ({ step }: LiveCheck): string => JSON.stringify({ ...step, timeout: 0, transient: 0 });

function isToast({ step, subject, since }: PendingCheck, now: number): boolean {
  if (now - since < SHORTEST_TOAST_MS) return false;
  if (step.action !== 'expect_text' || step.present === false) return step.transient ?? false;
  return (
    !IN_PROGRESS.test(String(step.text ?? step.pattern)) && !subject?.closest('[aria-busy=true], [role=progressbar]')
  );
}

/** The checks written so far. They are provisional: what the page does later may show that one would not hold. */
export class PendingChecks {
  /** The gesture that is being watched. */
  current = 0;
  /** That a toast went, by the gesture during which it did. */
  readonly #wentAway = new Map<number, StepInput[]>();
  readonly #byGesture = new Map<number, GestureChecks>();
  readonly #send: (report: EffectReport) => void;

  constructor(send: (report: EffectReport) => void) {
    this.#send = send;
  }

  /** `byTimer`: a timer, not an answer from a server, made the change. `elapsed`: since the person's input. */
  write(
    gesture: number,
    chosen: LiveCheck[],
    warnings: EffectWarning[],
    change: { at: number; byTimer: boolean; elapsed: number; after: LiveSnapshot },
  ): void {
    const now = runningTime();
    const earlier = this.#byGesture.get(gesture)?.lines ?? [];
    const timeout = change.byTimer && change.elapsed > LATE_MS ? Math.ceil(change.elapsed / 500 + 3) * 1000 : undefined;
    const lines = chosen.map((candidate): PendingCheck => {
      const line = earlier.find((each) => same(each) === same(candidate));
      const step = { ...candidate.step, timeout: line ? line.step.timeout : timeout };
      return { ...candidate, step, since: line?.since ?? now };
    });
    // A toast goes and leaves nothing. What gives way to something new was only the wait for it.
    const isReplaced = lines.some(
      ({ since, step }) => since === now && step.action === 'expect_text' && step.present !== false,
    );
    // A check may also go unchosen while its element stays, as a menu's does when a script animates it.
    const stays = ({ subject, step }: PendingCheck): boolean =>
      nodeOf(change.after, subject) !== undefined && holdsOn(subject!, step);
    const hasPassed = (line: PendingCheck): boolean =>
      line.subject
        ? change.byTimer && !isReplaced && isToast(line, now) && !stays(line)
        : (line.step.transient ?? false);
    const passed = earlier
      .filter((line) => hasPassed(line) && !chosen.some((candidate) => same(candidate) === same(line)))
      .map((line) => this.#pass(line, gesture));
    this.#release(gesture);
    this.#byGesture.set(gesture, {
      lines: [...passed, ...lines],
      warnings: passed.length > 0 ? [] : warnings,
      changedAt: change.at,
    });
    for (const old of [...this.#byGesture.keys()].slice(0, -MOST_GESTURES_OPEN)) this.#byGesture.delete(old);
    this.#publish(gesture);
  }

  /** Of checks on a page that is still moving: those of words and states, and the looks that the last report had too. */
  steadyAmong(gesture: number, checks: LiveCheck[]): LiveCheck[] {
    const earlier = new Set(this.#byGesture.get(gesture)?.lines.map(same));
    return checks.filter(
      (check) => !/^expect_(style|canvas|on_screen)$/.test(check.step.action) || earlier.has(same(check)),
    );
  }

  /** The gesture has gone on, as with another key, so what was checked so far was a state halfway through it. */
  clear(gesture: number): void {
    if (!this.#byGesture.get(gesture)?.lines.length) return;
    this.#byGesture.set(gesture, { lines: [], warnings: [], changedAt: 0 });
    this.#publish(gesture);
  }

  /** Returns a function that puts the gesture's checks back as they are now. */
  bookmark(gesture: number): () => void {
    const page = this.#byGesture.get(gesture) ?? { lines: [], warnings: [], changedAt: 0 };
    return () => {
      this.#byGesture.set(gesture, page);
      this.#publish(gesture);
    };
  }

  /** Gesture `from` changed these elements after later gestures began. Checks on them go; with `passed`, its own become transient. */
  withdraw(changed: Iterable<Element>, from: number, why: 'late' | 'passed' | 'self-updating'): void {
    const elements = [...changed].slice(0, 200);
    const isHit = ({ subject, step }: PendingCheck): boolean =>
      subject !== undefined &&
      elements.some(
        (element) => holds(element, subject) || (/text|list/.test(step.action) && holds(subject, element)),
      ) &&
      (why === 'self-updating' || !holdsOn(subject, step));
    for (const [gesture, page] of this.#byGesture) {
      if (gesture < from || !page.lines.some(isHit)) continue;
      page.lines = page.lines.flatMap((line) => {
        if (!isHit(line)) return line;
        return why === 'passed' && gesture === from ? this.#pass(line, this.current) : [];
      });
      this.#publish(gesture);
      if (gesture !== this.current && this.#wentAway.has(this.current)) this.#publish(this.current);
    }
  }

  /** A timer has taken away what the check was about. If that was a toast, a replay must see it go too. */
  #pass(line: PendingCheck, during: number): PendingCheck {
    const { step, subject, since } = line;
    const stayed = runningTime() - since;
    if (
      step.action === 'expect_text' &&
      step.present !== false &&
      (step.exact || step.inside) &&
      stayed < LONGEST_TOAST_MS
    ) {
      // A replay is quicker than a person, so a later toast would be gone too by the time that this one is.
      const others = [...this.#byGesture].flatMap(([, { lines }]) => (lines.includes(line) ? [] : lines));
      const isAlone = !others.some(
        (other) => other.step.transient && other.subject && holdsOn(other.subject, other.step),
      );
      const { text, pattern } = step;
      const isFading = subject !== undefined && holdsOn(subject, step);
      if (
        isAlone &&
        !this.#wentAway.has(during) &&
        countReading(document.body, { text, pattern }) <= Number(isFading)
      ) {
        const timeout = Math.max(LATE_MS * 2, Math.ceil((stayed + TOAST_MARGIN_MS) / 1000) * 1000);
        const gone = {
          selector: 'body',
          text,
          pattern,
          inside: true,
          present: false,
          timeout,
          reason: 'the message goes away',
        };
        this.#wentAway.set(during, [{ action: 'expect_text', ...gone }]);
      }
    }
    return { ...line, subject: undefined, step: { ...step, transient: true } };
  }

  /** The address was still to change when it was checked, after these gestures. */
  dropAddresses(from: number, to = Infinity): void {
    for (const [gesture, page] of this.#byGesture) {
      const lines = page.lines.filter(({ step }) => step.action !== 'expect_url');
      if (gesture < from || gesture > to || from <= 0 || lines.length === page.lines.length) continue;
      page.lines = lines;
      this.#publish(gesture);
    }
  }

  /** Stops following the earlier checks that a later gesture has made untrue: no further change can affect them. */
  #release(gesture: number): void {
    for (const [earlier, { lines }] of this.#byGesture) {
      for (const line of earlier === gesture ? [] : lines) {
        if (line.subject && !holdsOn(line.subject, line.step)) line.subject = undefined;
      }
    }
  }

  #publish(gesture: number): void {
    const { lines = [], warnings = [], changedAt = 0 } = this.#byGesture.get(gesture) ?? {};
    const checks = lines.map(({ step, before, alternatives }, at) => {
      const isRepeat = lines.slice(at + 1).some((later) => keyOf(later.step) === keyOf(step));
      return { key: isRepeat ? `${keyOf(step)} ${at}` : keyOf(step), step, before, alternatives };
    });
    const went = (this.#wentAway.get(gesture) ?? []).map((step) => ({ key: `went ${keyOf(step)}`, step }));
    this.#send({ gesture, changedAt, checks: [...checks, ...went], warnings });
  }
}
