// Audits the page while it is recorded, so that the person sees what is wrong already and the spec lists it as known.
import type { Circumstances } from '@witness/shared-schema/evidence';
import { untrackedDelay } from '../page/activity/untracked-delay.ts';
import type { AuditInput } from '../page/audits/audit.ts';
import { type KnownFinding, knownFindings } from '../page/audits/known-findings.ts';
import { type LoopFinder, watchRequests } from '../page/audits/request-loop.ts';
import { runAudits, type Suspect } from '../page/audits/run-audits.ts';
import { atAnimationsEnd } from '../page/snapshot/read-ahead.ts';
import type { PageReport } from '../recording/messages.ts';
import { overlay } from './overlay.ts';

interface Surroundings {
  send(report: PageReport): void;
  circumstances(): Circumstances;
  onError(error: unknown): void;
  signal: AbortSignal;
}

export class RecordedFindings {
  readonly #around: Surroundings;
  readonly #findLoop: LoopFinder;
  readonly #sent: KnownFinding[] = [];
  /** The last audit found what may only be a page that is loading. */
  #hasDoubt = false;

  constructor(around: Surroundings) {
    this.#around = around;
    this.#findLoop = watchRequests(around.signal);
  }

  /** Call it at each view, as a replay audits there. */
  atView(): void {
    this.#audit(false);
    this.#findLoop(untrackedDelay)
      .then((loop) => loop && this.#audit(false, loop))
      .catch(this.#around.onError);
  }

  /** A blank or covered page on which the person goes on was not just loading. */
  beforeGesture(): void {
    if (this.#hasDoubt) this.#audit(true);
  }

  /** For the spec's closing audit. */
  async atEnd(): Promise<void> {
    this.#audit(true, await this.#findLoop(untrackedDelay));
  }

  #audit(isLasting: boolean, loop?: AuditInput['loop']): void {
    const { send, circumstances } = this.#around;
    const suspects = atAnimationsEnd([], new Set(), () => runAudits(loop, (element) => overlay().hosts.has(element)));
    const isDoubtful = ({ mayBeLoading }: Suspect): boolean => !isLasting && mayBeLoading === true;
    this.#hasDoubt = suspects.some(isDoubtful);
    const found = suspects.flatMap((suspect) => (isDoubtful(suspect) ? [] : suspect.identity));
    for (const known of knownFindings(found, this.#sent, circumstances())) {
      this.#sent.push(known);
      send({ type: 'known-error', known });
    }
  }
}
