// Cuts an outline down to what the journey's earlier views don't have.
import { hasWords, isPicture } from './elements.ts';
import { formatOutline, type Line, linesOf, parseOutline, tagOf } from './outline.ts';
import { isPaint } from './viewed-page.ts';

/** What a line says, apart from where it stands. */
const signatureOf = (line: Line): string =>
  [
    tagOf(line),
    line.role,
    line.words,
    line.flags.includes('hidden'),
    ...line.looks.map(({ name, value, rule }) => (isPaint(name) ? rule + value : rule)),
  ].join('|');

/** What a person would call the view: its dialog, its heading, or else its first words. */
function nameOf(lines: Line[]): string | undefined {
  const worded = lines.filter((line) => hasWords(line) && !isPicture(line));
  const title =
    worded.find(({ tag }) => /^h[12]$/.test(tag)) ?? worded.find(({ tag }) => /^h\d$/.test(tag)) ?? worded[0];
  return title?.words!.replace(/\([\s*]*\)|^[^\p{L}]+|[\s*:,(]+$/gu, '').replace(/[\s:]+$/, '');
}

/** Keeps the new lines, what holds them, and what stands next to those. Undefined if no line is new. */
export function newPartsOf(text: string[], earlier: string[][]): { name: string; outline: string[] } | undefined {
  const known = new Set(earlier.flatMap((each) => linesOf(parseOutline(each).root).map(signatureOf)));
  const { screen, root } = parseOutline(text);
  const fresh = new Set(
    linesOf(root).filter((line) => !known.has(signatureOf(line)) && !line.flags.includes('hidden')),
  );
  function abridge(line: Line): Line {
    // A paint shows the same in any view, and an earlier one checks it. A layout shows only by what it arranges.
    const looks = line.looks.filter(
      ({ name }) => fresh.has(line) || !isPaint(name) || name === 'background' || line.flags.includes('hidden'),
    );
    if (linesOf(line).some((each) => fresh.has(each))) return { ...line, looks, children: line.children.map(abridge) };
    return { ...line, looks, flags: line.children.length > 0 ? [...line.flags, 'abridged'] : line.flags, children: [] };
  }
  return fresh.size > 0
    ? {
        name: nameOf([...fresh]) ?? nameOf(linesOf(root)) ?? tagOf([...fresh].at(-1)!),
        outline: formatOutline({ screen, root: abridge(root) }),
      }
    : undefined;
}
