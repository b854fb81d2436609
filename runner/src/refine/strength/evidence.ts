// Picks, from a mutated page's differences, those that the mutant caused and a person could see.
import { FILE, SENT } from './traffic-mutants.ts';
import { type Checkpoint, factsAt, type FrameSample } from './checkpoint.ts';
import { differencesBetween, type FrameDifference, isWithin } from './differences.ts';
import type { Mutant } from './mutants.ts';

/** A script that moves something, as in a drag, moves it further than text of another length does. */
const SCRIPTED_SHIFT_PX = 24;
const MOST_KEPT = 60;

/** Styles that show and yet move no box, each with the fact that an element must have for it to show. */
const PAINTED: [prop: RegExp, needs: RegExp][] = [
  [/radius$|^clip-path|^(-webkit-)?mask|^translate/, /^style\S* (background|border|box-shadow)|^src/],
  [/^background-(position|size|repeat)/, /background-image$/],
  [/^outline-(color|width)/, /outline-style$/],
  [/^(text-(shadow|transform|align)|font-family|letter-spacing|list-style-type)/, /^(text|value)$/],
  [/^text-decoration-(color|style)/, /text-decoration-line$/],
  [/^border-\w+-style/, /border/],
  [/^(stroke|fill)-/, /stroke$/],
];
const PSEUDO_BOX = /^(width|height|top|right|bottom|left)$/;

/** The plainest first. A rule's effect is best told by a style, and any other by what is shown. */
const STYLES = `background-color text-decoration-line color font- border opacity content background-image fill stroke
  box-shadow transform padding margin gap width height`.split(/\s+/);
const CONTENT = 'dialog download text url value checked missing extra disabled canvas title'.split(' ');

function rankOf({ fact }: FrameDifference, { kind }: Mutant): number {
  const placed = (at: number, list: string[]): number => (at < 0 ? list.length : at);
  if (fact === 'box') return Infinity;
  if (!fact.startsWith('style'))
    return kind === 'rule' && /^(missing|extra)$/.test(fact) ? -1 : placed(CONTENT.indexOf(fact), CONTENT);
  return (
    (kind === 'rule' ? 0 : CONTENT.length + 1) +
    placed(
      STYLES.findIndex((name) => fact.includes(` ${name}`)),
      STYLES,
    )
  );
}

function isPainted({ fact }: FrameDifference, seen: Record<string, string>): boolean {
  const [layer, prop = ''] = fact.split(' ');
  const facts = Object.keys(seen).filter((name) => !name.startsWith('style') || name.startsWith(`${layer} `));
  if (layer !== 'style' && PSEUDO_BOX.test(prop)) return facts.some((name) => name.startsWith('style'));
  return PAINTED.some(([painted, needs]) => painted.test(prop) && facts.some((name) => needs.test(name)));
}

/** Only what lies at the rule's own elements counts, so that nothing else on the page is ever put down to it. */
function effectsOfRule(samples: FrameSample[], all: FrameDifference[], broken: Checkpoint): FrameDifference[] {
  return samples.flatMap((sample) => {
    const { frame, path, pseudo = '', values } = sample;
    const now = broken[frame]?.samples?.find((other) => other?.path === path && other.pseudo === sample.pseudo);
    const declared = Object.entries(values).flatMap(([prop, clean]): FrameDifference[] =>
      now && now.values[prop] !== clean
        ? [{ frame, path, fact: `style${pseudo} ${prop}`, clean, broken: now.values[prop] }]
        : [],
    );
    const near = all.filter((difference) => {
      if (difference.frame !== frame) return false;
      if (difference.fact === 'box') return isWithin(difference.path, path.replace(/\/[^/]*$/, ''));
      return (
        isWithin(difference.path, path) ||
        (/^(missing|extra)$/.test(difference.fact) && isWithin(path, difference.path))
      );
    });
    const painted = declared.filter((difference) => isPainted(difference, factsAt(broken[frame], path)));
    if (declared.length === 0 || near.length + painted.length === 0) return [];
    // Where boxes moved and nothing else shows, what the rule declares is the thing to check.
    const isLayout = near.length > 0 && near.every(({ fact }) => fact === 'box');
    return [...near, ...painted, ...(isLayout ? declared.filter(({ fact }) => !fact.includes(' --')) : [])];
  });
}

/** What a person could perceive of a mutant after one gesture, the plainest first. */
export function effectsOf(
  mutant: Mutant,
  gesture: number,
  clean: Checkpoint[],
  checkpoint: Checkpoint,
): FrameDifference[] {
  const all = differencesBetween(clean, checkpoint);
  const { samples, element, field, kind } = mutant;
  // What is lost on its way out counts, though the page may not show it.
  if (field || kind === 'download') return all.filter(({ fact }) => fact === (field ? SENT + field.name : FILE));
  const effects = samples
    ? effectsOfRule(samples.get(gesture) ?? [], all, checkpoint)
    : all.filter(({ frame, path, fact, shift = Infinity }) =>
        element
          ? frame === element.frame && isWithin(element.path, path) && /^(text|missing)$/.test(fact)
          : shift >= SCRIPTED_SHIFT_PX,
      );
  const order = (difference: FrameDifference): number =>
    Math.min(rankOf(difference, mutant), 1000) + difference.path.split('/').length / 1000;
  return effects.toSorted((one, other) => order(one) - order(other)).slice(0, MOST_KEPT);
}

export const isCheckable = ({ fact }: FrameDifference): boolean => fact !== 'box' && fact !== 'shape';
