// Cuts an outline down to what the journey's earlier views don't have.
import { formatOutline, type Line, linesOf, type Outline, parseOutline, tagOf } from './outline.ts';
import { isPaint } from './viewed-page.ts';

/** What a line says, apart from where it stands. */
const signatureOf = (line: Line): string =>
  [tagOf(line), line.role, line.words, line.flags.includes('hidden'), ...line.looks.map(({ name, value, rule }) => (isPaint(name) ? rule + value : rule))].join('|');

const signaturesIn = ({ root }: Outline): Set<string> => new Set(linesOf(root).map(signatureOf));

/** Keeps the new lines, what holds them, and what stands next to those. Undefined if no line is new. */
export function newPartsOf(text: string[], earlier: string[][]): string[] | undefined {
  const known = new Set(earlier.flatMap((each) => [...signaturesIn(parseOutline(each))]));
  const isNew = (line: Line): boolean => !known.has(signatureOf(line)) && !line.flags.includes('hidden');
  function abridge(line: Line): Line {
    if (linesOf(line).some(isNew)) return { ...line, children: line.children.map(abridge) };
    return line.children.length > 0 ? { ...line, flags: [...line.flags, 'abridged'], children: [] } : line;
  }
  const { screen, root } = parseOutline(text);
  return linesOf(root).some(isNew) ? formatOutline({ screen, root: abridge(root) }) : undefined;
}

/**
 * The outline to keep when a page has gone on changing after one gesture. If it has only lost something, such as a
 * toast, that is the earlier outline with the lost parts made optional.
 */
export function revised(earlier: Outline, later: Outline): Outline {
  const [before, after] = [signaturesIn(earlier), signaturesIn(later)];
  if ([...after].some((signature) => !before.has(signature))) return later;
  const mark = (line: Line): Line =>
    after.has(signatureOf(line)) || line.flags.length > 0
      ? { ...line, children: line.children.map(mark) }
      : { ...line, flags: ['optional'] };
  return { ...earlier, root: mark(earlier.root) };
}
