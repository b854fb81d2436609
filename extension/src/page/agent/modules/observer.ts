// The recorder's watcher, for gestures that the runner makes: in `enrich` and `probe`.
import { hasSecretShape } from '@witness/shared-schema/secrets';
import { followFocus } from '../../activity/focus.ts';
import { trackActivity } from '../../activity/track.ts';
import type { Context } from '../../watcher/check-writer.ts';
import type { Departure, Evidence } from '@witness/shared-schema/claims';
import { departureOf } from '../../evidence/departure.ts';
import type { EffectReport } from '../../watcher/pending-checks.ts';
import type { Gesture } from '../../attribution/gesture.ts';
import { Watcher } from '../../watcher/watcher.ts';
import { isSecretField } from '../../dom/secret-fields.ts';
import { isElement } from '../../dom/tree.ts';

/** What the runner knows of the gesture that it is about to make, or has made. */
export interface GestureInfo
  extends Pick<Gesture, 'id' | 'kind' | 'key' | 'selector' | 'isDrag'>, Pick<Context, 'base' | 'typed'> {
  isFirstPage: boolean;
  from?: Departure;
}

interface Observer {
  /** Returns what the next page must know, in case the gesture leaves this one. */
  begin(info: GestureInfo, target?: Element): Promise<Departure | undefined>;
  finish(info: GestureInfo): Promise<EffectReport | undefined>;
  /** What the last checks were chosen from. */
  evidence(): Evidence | undefined;
  /** The watcher's first error. It is not thrown, as the runner could not tell it from a frame that has gone. */
  failure(): string | undefined;
}

/** The runner has waited for the page already; this is for the last reading of it. */
const READING_LIMIT_MS = 3000;

export function install(): Observer {
  const reports = new Map<number, EffectReport>();
  let evidence: Evidence | undefined;
  const context: Context = {
    base: '',
    typed: [],
    isSecret: isSecretField,
    holdsSecret: hasSecretShape,
    isForeign: () => false,
    onEvidence: (gathered) => (evidence = gathered),
  };
  let failure: string | undefined;
  const noteFailure = (error: unknown): undefined => void (failure ??= String(error));
  const watcher = new Watcher(trackActivity(undefined, true), context, {
    report: (report) => reports.set(report.gesture, report),
    onError: noteFailure,
  });

  followFocus(() => watcher.noteFocus());

  const trigger = (kind: 'hover' | 'scroll', event: Event): void => {
    const element = (event.composedPath().find(isElement) as Element | undefined) ?? document.documentElement;
    if (kind === 'scroll' ? watcher.current.gesture.kind !== 'scroll' : (event as PointerEvent).buttons !== 0) return;
    watcher.trigger({ kind, element });
    watcher.triggers.forget();
    watcher.current.isPointerStill = true;
    if (watcher.current.gesture.kind === kind) watcher.note();
  };
  const listen = (types: string[], listener: (event: Event) => void): void =>
    types.forEach((type) => addEventListener(type, listener, { capture: true, passive: true }));
  listen(['pointerover', 'pointermove', 'pointerout'], (event) => trigger('hover', event));
  listen(['scroll'], (event) => trigger('scroll', event));
  listen(['scroll'], () => watcher.noteScroll());
  listen(['pointerdown', 'pointerup', 'drop', 'keydown', 'keyup', 'input', 'wheel'], () => watcher.touch());

  const steps: Pick<Observer, 'begin' | 'finish'> = {
    async begin({ id, kind, key, selector, isDrag, base, typed }, target) {
      await watcher.settled(READING_LIMIT_MS);
      Object.assign(context, { base, typed });
      watcher.begin(
        {
          id,
          kind: target || kind === 'key' || kind === 'tab' || kind === 'scroll' ? kind : 'elsewhere',
          key,
          selector,
          target,
          isDrag,
        },
        true,
      );
      return window === top ? departureOf(watcher.latest, watcher.current.gesture) : undefined;
    },
    async finish({ id, base, typed, isFirstPage, from }) {
      if (watcher.current.gesture.kind === 'load' && (window === top || !isFirstPage)) {
        Object.assign(context, { base, typed, landing: { isFirstPage, from, earlierChecks: [] } });
        watcher.attributeLoad(id, false);
      } else watcher.note(undefined, false);
      await watcher.settled(READING_LIMIT_MS);
      return reports.get(id);
    },
  };
  return {
    begin: (info, target) => steps.begin(info, target).catch(noteFailure),
    evidence: () => evidence,
    finish: (info) => steps.finish(info).catch(noteFailure),
    failure: () => failure,
  };
}
