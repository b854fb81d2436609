// Keeps what a page has done outside its document, with the time, for the checks that follow a gesture.
import { followOutsideEffects, type OutsideEffect } from '../../activity/outside-effects.ts';
import { controlOf } from '../../dom/tree.ts';
import { now } from '../clock.ts';

/** Bounds memory on a page that notifies without end. */
const EFFECTS_KEPT = 50;

/** `withinMs` counts back from now, so that the runner's clock and the page's need not agree. */
interface OutsideOperations {
  outsideEffects(root: Element, asked: { kind: OutsideEffect['kind']; withinMs: number }): string[];
  wasRefused(field: Element, withinMs: number): boolean;
}

export function outsideOperations(): OutsideOperations {
  let effects: (OutsideEffect & { at: number })[] = [];
  const refusedAt = new WeakMap<object, number>();
  followOutsideEffects((effect) => (effects = [...effects.slice(1 - EFFECTS_KEPT), { ...effect, at: now() }]));
  addEventListener('invalid', ({ target }) => void refusedAt.set(target!, now()), true);
  return {
    outsideEffects: (_root, { kind, withinMs }) =>
      effects.flatMap((effect) => (effect.kind === kind && now() - effect.at <= withinMs ? effect.text : [])),
    wasRefused: (field, withinMs) => now() - (refusedAt.get(controlOf(field)) ?? -Infinity) <= withinMs,
  };
}
