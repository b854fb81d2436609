// Finds a control that a page shows to one role, and that only other roles' views have. Adding is not free across roles.
import { hasWords, isControl, withRole } from './elements.ts';
import { type Line, linesOf, parseOutline } from './outline.ts';

interface Control {
  words: string;
  kind: string;
  /** The words that stand nearest to it, by which its place is told from another with a like control. */
  neighbours: Set<string>;
}

/** What the views of one role's specs have. */
export interface RoleViews {
  words: Set<string>;
  controls: Control[];
}

const wordsUnder = (line: Line): string[] => linesOf(line).flatMap((each) => (hasWords(each) ? each.words! : []));

/** Leaves out those that come and go with the data. */
function controlsUnder(line: Line, around: Line[] = []): Control[] {
  if (line.flags.some((flag) => /^(optional|repeated|hidden)$/.test(flag))) return [];
  if (!isControl(withRole(line))) return line.children.flatMap((child) => controlsUnder(child, [line, ...around]));
  const own = wordsUnder(line);
  const others = around.map((holder) => wordsUnder(holder).filter((words) => !own.includes(words)));
  const neighbours = new Set(others.find(({ length }) => length > 0));
  return hasWords(line) ? [{ words: line.words!, kind: withRole(line).role!, neighbours }] : [];
}

/** `named`: the words by which the role's own steps find elements. */
export function roleViewsOf(outlines: string[][], named: string[] = []): RoleViews {
  const roots = outlines.map((outline) => parseOutline(outline).root);
  return {
    words: new Set([...roots.flatMap(wordsUnder), ...named]),
    controls: roots.flatMap((root) => controlsUnder(root)),
  };
}

/** Whether more than half of the smaller set is in the other. */
const mostlyShared = (one: Set<string>, other: Set<string>): boolean =>
  [...one].filter((words) => other.has(words)).length * 2 > Math.min(one.size, other.size);

/**
 * The controls of the `present` outline that `role` was not shown in a place which it recorded, and that another role
 * has in that place. What the journey's `earlier` views have doesn't count: its later ones were recorded without it.
 */
export function foreignControls(
  present: string[],
  role: string,
  roles: Map<string, RoleViews>,
  earlier: string[][],
): { words: string; kind: string; owner: string }[] {
  const seen = roles.get(role)?.words ?? new Set();
  const leftOut = roleViewsOf(earlier).words;
  return controlsUnder(parseOutline(present).root).flatMap(({ words, kind, neighbours }) => {
    if (seen.has(words) || leftOut.has(words) || !mostlyShared(neighbours, seen)) return [];
    const isSame = (other: Control): boolean =>
      other.words === words && other.kind === kind && mostlyShared(other.neighbours, neighbours);
    const owner = [...roles].find(([, { controls }]) => controls.some(isSame))?.[0];
    return owner === undefined ? [] : { words, kind, owner };
  });
}
