// Tells a style that was tuned, which passes with a notice, from one that was lost.
import type { Step } from '@witness/shared-schema';
import type { StepRun } from '../step-run.ts';

/** A tuned shade stays within this many of 255 levels, and within this share of its distance from the earlier colour. */
const MOST_TUNED = { levels: 48, share: 0.55 };

const UNPAINTED = /^none$|^rgba\(.*, 0\)$/;

/** Red, green and blue, as seen over white. */
function channelsOf(color: string): number[] | undefined {
  const [red, green, blue, alpha = 1] = /^rgba?\(/.test(color) ? color.match(/[\d.]+/g)!.map(Number) : [];
  return red === undefined ? undefined : [red, green!, blue!].map((level) => level * alpha + 255 * (1 - alpha));
}

function distanceOf(one: string, other: string): number {
  const [first, second] = [channelsOf(one), channelsOf(other)];
  return first && second
    ? Math.max(...first.map((level, at) => Math.abs(level - second[at]!)))
    : one === other
      ? 0
      : NaN;
}

export function isTunedShade(found: string, expected: string, was: string): boolean {
  return (
    !UNPAINTED.test(found) &&
    distanceOf(found, expected) <= Math.min(MOST_TUNED.levels, distanceOf(found, was) * MOST_TUNED.share)
  );
}

/**
 * Whether a token's new value still does what the gesture did. It must not be the value from before. Where the gesture
 * turned dark to light or light to dark, as a theme does, it must also lie on the recorded side.
 */
function keepsChange(found: string, expected: string, was: string): boolean {
  const [now, recorded, earlier] = [found, expected, was].map((color) =>
    channelsOf(color)?.reduce((sum, level) => sum + level / 3, 0),
  );
  if (distanceOf(found, was) <= 1 || UNPAINTED.test(found)) return false;
  const isTurn =
    now !== undefined && recorded !== undefined && earlier !== undefined && Math.abs(recorded - earlier) > 170;
  return !isTurn || Math.abs(now - recorded) < Math.abs(now - earlier);
}

/** The notice for a style that differs from the expected one only by tuning; undefined if it is wrong. */
export async function noticeOfTuning(
  run: StepRun,
  step: Step<'expect_style'>,
  { prop, found, expected }: { prop: string; found: string; expected: string },
): Promise<string | undefined> {
  const [token, was] = [step.tokens?.[prop], step.was?.[prop]?.toString()];
  if (
    token &&
    keepsChange(found, expected, was ?? '') &&
    (await run.ask('tokens', { prop, pseudo: step.pseudo })).includes(token)
  ) {
    return `${token} gives ${found} now, where it gave ${expected}.`;
  }
  return was && isTunedShade(found, expected, was)
    ? `The ${prop} of ${run.subject} is ${found} now, a shade off ${expected}.`
    : undefined;
}
