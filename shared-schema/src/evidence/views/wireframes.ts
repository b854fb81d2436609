// Turns a comparison into two wireframes for the report: the outline as recorded, and the same elements as they are now.
import type { Wireframes } from '../../result.ts';
import type { Box, SnapshotNode } from '../snapshot.ts';
import { fromCorner } from './boxes.ts';
import type { Comparison, ViewFault } from './comparison.ts';
import { isControl, isPicture, textOf, withRole, wordsIn } from './elements.ts';
import { valueOf } from './looks.ts';
import { type Line, linesOf } from './outline.ts';
import type { Paint } from './viewed-page.ts';

type Shape = Wireframes['recorded'][number];

const MOST_MARKED = 12;

function shapeOf(
  element: Pick<Line, 'tag' | 'role' | 'words'>,
  box: Box,
  paint: (name: Paint) => string | undefined,
): Shape {
  const kind = isPicture(element) ? 'picture' : isControl(withRole(element)) && element.tag !== 'a' ? 'control' : 'box';
  const [fill, border, color] = (['background', 'border', 'color'] as const).map(
    (name) => paint(name)?.match(/^#[\da-f]{6,8}$/)?.[0],
  );
  const [x = 0, y = 0, width = 0, height = 0] = [box.x, box.y, box.width, box.height].map(Math.round);
  return { kind, x, y, width, height, words: element.words, fill, border, color };
}

export function wireframesOf(comparison: Comparison, fault: ViewFault): Wireframes {
  const { outline, page, index } = comparison;
  const lines = linesOf(outline.root).filter(({ flags }) => !flags.includes('hidden'));
  const marked = new Set(fault.lines.slice(0, MOST_MARKED));
  const holdsWords = (line: Line): boolean => line.children.flatMap(linesOf).some(({ words }) => words !== undefined);
  const wordsShown = (line: Line): string | undefined =>
    line.flags.includes('abridged') ? '*' : holdsWords(line) || isPicture(line) ? undefined : line.words;

  function recorded(line: Line): Shape {
    const paint = (name: Paint): string | undefined =>
      (name === 'color' ? comparison.chainOf(line) : [line])
        .flatMap(({ looks }) => looks)
        .find((look) => look.name === name)?.value;
    return {
      ...shapeOf({ ...line, words: wordsShown(line) }, line.box, paint),
      isMarked: marked.has(line) || undefined,
    };
  }

  function present(node: SnapshotNode, line?: Line): Shape {
    const had = line && wordsShown(line);
    const words =
      line && (had === undefined || had === '*') ? had : wordsIn(textOf(node, index.texts) || index.texts.of(node));
    const shape = shapeOf({ ...node, words }, fromCorner(node.box, page.screen), (name) => valueOf(page, node, name));
    return { ...shape, isMarked: !line || marked.has(line) || undefined };
  }

  const paired = lines.flatMap((line) => (comparison.nodeOf(line) ? present(comparison.nodeOf(line)!, line) : []));
  const gone = [...marked].filter((line) => !comparison.nodeOf(line) && lines.includes(line));
  const places = gone.map((line): Shape => ({ ...shapeOf({ tag: 'div' }, line.box, () => undefined), isMarked: true }));
  const others = (fault.nodes ?? []).slice(0, MOST_MARKED).map((node) => present(node));
  return { ...outline.screen, recorded: lines.map(recorded), present: [...paired, ...places, ...others] };
}
