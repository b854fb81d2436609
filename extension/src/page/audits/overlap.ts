// Finds two texts that are printed over each other.
import type { Audit, Proposal } from './audit.ts';
import { isMeantToLieOver } from './covered.ts';
import { type Box, heightOf, indexByRow, intersect, middleOf, shareIn, widthOf } from './page/box.ts';
import { isSetAside } from './page/layers.ts';
import { apartFrom, chainOf, hasWords, type Part, shownLines, type TextRun } from './page/layout.ts';
import { isPaintedOver } from './page/paint-order.ts';

/** A line's box is higher than its letters, and those of a tightly set heading overlap. Of the font's size. */
const LETTER_HEIGHT = 0.7;
/** How much of the letters' height must be shared. */
const LEAST_SHARE = 0.5;
/** About three letters, in heights of the letters. */
const LEAST_WIDTH = 2;
/** Text that is this much larger than the other is its backdrop. */
const BACKDROP_RATIO = 2.5;

interface Line {
  run: TextRun;
  box: Box;
}

function lettersOf(run: TextRun): Line[] {
  const half = (Number.parseFloat(run.part.style.fontSize) * LETTER_HEIGHT) / 2;
  return shownLines(run).map((line) => {
    const [, y] = middleOf(line);
    return { run, box: intersect(line, { left: line.left, right: line.right, top: y - half, bottom: y + half }) };
  });
}

function collide(one: Line, other: Line): boolean {
  const shared = intersect(one.box, other.box);
  const [low, high] = [
    Math.min(heightOf(one.box), heightOf(other.box)),
    Math.max(heightOf(one.box), heightOf(other.box)),
  ];
  return heightOf(shared) >= low * LEAST_SHARE && widthOf(shared) >= low * LEAST_WIDTH && high < low * BACKDROP_RATIO;
}

/** The box of turned text says little about where its letters are. */
const isTurned = (part: Part): boolean =>
  chainOf(part).some(({ style }) => style.rotate !== 'none' || !/^(none|matrix\([\d.]+, 0, 0,)/.test(style.transform));

export const overlap: Audit = ({ parts, texts }) => {
  const lines = texts.filter(({ text }) => hasWords(text)).flatMap(lettersOf);
  const linesAt = indexByRow(lines);
  return lines.flatMap((line): Proposal | [] => {
    for (const other of linesAt(line.box)) {
      // The same words twice are an effect, such as a shadow or the two colours of a progress bar.
      if (other.run.part.index >= line.run.part.index || !collide(line, other) || other.run.text === line.run.text)
        continue;
      const [upper, lower] = isPaintedOver(other.run.part, line.run.part)
        ? [other.run, line.run]
        : [line.run, other.run];
      const box = intersect(line.box, other.box);
      const apart = apartFrom(upper.part, lower.part);
      const hidesLower =
        apart.some(({ fill, rect }) => fill > LEAST_SHARE && shareIn(box, rect) > LEAST_SHARE) &&
        isPaintedOver(upper.part, lower.part);
      if (hidesLower || isSetAside(upper.part) || isTurned(upper.part) || isTurned(lower.part)) continue;
      if (isMeantToLieOver(upper.part, lower.part, box, parts)) continue;
      const moved = [...apart, ...apartFrom(lower.part, upper.part)].find(({ position }) => position !== 'static');
      return {
        element: upper.part.element,
        text: upper.text,
        problem: ['is printed over ', lower.part.element],
        styles: moved && [[moved.element, 'position']],
        pixelTests: [upper, lower].map(({ part: { element } }) => ({ element, box, hides: 'text', isSeen: true })),
        cause: moved?.element ?? apart.at(-1)?.parent?.element.classList.value,
      };
    }
    return [];
  });
};
