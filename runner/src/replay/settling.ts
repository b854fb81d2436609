// Decides whether a page has settled: no requests, timers or animations are pending.
import type { Busy } from '@witness/extension/page';
import type { Frame } from 'playwright-core';
import { withinTime } from '../support/time-limit.ts';
import { pageModule } from './page-agent.ts';
import type { Session } from './session.ts';

/** After a gesture or a piece of work, what follows unseen (a render, a message to a frame) gets this long to start. */
const FOLLOW_UP_MS = 30;
/** An inner frame that takes longer to answer, such as an advert that never loads, is not waited for. */
const INNER_FRAME_TIMEOUT_MS = 2000;
const BUSY_NAMED = 3;

export function describeBusy(busy: Busy[]): string {
  const labels = [...new Set(busy.map(({ label }) => label))];
  const more = labels.length > BUSY_NAMED ? ` and ${labels.length - BUSY_NAMED} more` : '';
  return labels.slice(0, BUSY_NAMED).join(', ') + more;
}

/** Knows what keeps a spec's tabs and frames from being settled. */
export class Settling {
  /** Whether a streamed reply was still coming when `busy` last looked. */
  isStreaming = false;
  readonly #session: Session;
  readonly #endless = new Set<string>();
  readonly #silent = new WeakSet<Frame>();
  #lastActivityAt = -Infinity;
  #wasWorking = false;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Something was just done to the page. */
  noteActivity(): void {
    this.#lastActivityAt = performance.now();
  }

  /** Work that outlasted a step's whole timeout is assumed never to end, and later steps don't wait for it. */
  ignoreAsEndless(busy: Busy[]): void {
    for (const { signature } of busy) this.#endless.add(signature);
  }

  async busy(lookahead: number): Promise<Busy[]> {
    const { tabs, traffic, log } = this.#session;
    const leaving = traffic.navigations.map(({ page }) => page);
    const frames = tabs.open.flatMap((page) => (leaving.includes(page) ? [] : page.frames()));
    const inFrames = await Promise.all(frames.map((frame) => this.#ask(frame, lookahead)));
    const inPages = inFrames.flat();
    this.isStreaming = inPages.some(({ kind }) => kind === 'stream' || kind === 'progress');
    const busy = [...inPages.filter(({ kind }) => kind !== 'progress'), ...traffic.busy()].filter(
      ({ kind, label, signature }) =>
        !this.#endless.has(signature) && !(/request|stream/.test(kind) && log.ignores(label)),
    );
    if (this.#wasWorking && busy.length === 0) this.noteActivity();
    this.#wasWorking = busy.some(({ kind }) => kind !== 'change');
    const endsIn = this.#lastActivityAt + FOLLOW_UP_MS - performance.now();
    if (busy.length > 0 || endsIn <= 0) return busy;
    return [{ kind: 'change', label: 'the last gesture', signature: 'follow-up', endsIn }];
  }

  async #ask(frame: Frame, lookahead: number): Promise<Busy[]> {
    if (frame.url() === '' || this.#silent.has(frame)) return [];
    const asking = pageModule(frame, 'state')
      .busy(lookahead)
      .catch((): Busy[] =>
        frame.isDetached()
          ? []
          : [{ kind: 'change', label: 'a page that is loading', signature: `load ${frame.url()}` }],
      );
    if (!frame.parentFrame()) return asking;
    this.#silent.add(frame);
    const answering = asking.finally(() => this.#silent.delete(frame));
    return (await withinTime(INNER_FRAME_TIMEOUT_MS, answering)) ?? [];
  }
}
