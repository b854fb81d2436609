// Finds out whether a canvas is still being drawn on.
import { canvasFingerprint } from '../dom/canvas.ts';
import type { LiveSnapshot } from '../snapshot/live-snapshot.ts';
import { runningTime } from '../dom/running-time.ts';

/** A canvas that has looked the same this long is finished. */
const STILL_MS = 120;
/** One that is still changing after this long is a game or a backdrop, which no fingerprint would match twice. */
const ENDLESS_MS = 2500;
const MOST_FOLLOWED = 6;

/** Finds out whether a canvas is still being drawn on. No mutation shows that, so its fingerprint is polled. */
export class CanvasActivity {
  readonly #seen = new WeakMap<Element, { fingerprint: string | undefined; changedAt: number; since: number }>();
  readonly #endless = new WeakSet<Element>();

  isEndless(canvas: Element | undefined): boolean {
    return canvas !== undefined && this.#endless.has(canvas);
  }

  isInProgress(snapshot: LiveSnapshot | undefined): boolean {
    const now = runningTime();
    const roots = [document, ...(snapshot?.shadowRoots ?? [])];
    const canvases = roots
      .flatMap((root) => [...root.querySelectorAll('canvas')])
      .filter((canvas) => !this.isEndless(canvas));
    const changing = canvases.slice(0, MOST_FOLLOWED).filter((canvas) => {
      const fingerprint = canvasFingerprint(canvas);
      const { changedAt = 0, since = now, fingerprint: earlier } = this.#seen.get(canvas) ?? {};
      if (fingerprint === earlier) return now - changedAt < STILL_MS;
      const isRun = now - changedAt < STILL_MS * 3;
      this.#seen.set(canvas, { fingerprint, changedAt: now, since: isRun ? since : now });
      if (isRun && now - since > ENDLESS_MS) this.#endless.add(canvas);
      return true;
    });
    return changing.length > 0;
  }

  /** Input on a canvas keeps it changing without its being endless. */
  noteInput(element: Element | undefined): void {
    const seen = element && this.#seen.get(element);
    if (seen) seen.since = runningTime();
  }
}
