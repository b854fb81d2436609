// Words what changed between two snapshots of a live page.
import { type Difference, descendantsOf, listDifferences, type Snapshot } from '@witness/shared-schema/evidence';
import { type SnapshotNode, SnapshotText } from '@witness/shared-schema/evidence';
import { clipped } from '../../support/printable.ts';

const LONGEST = { name: 40, value: 80, shown: 240, page: 500 };
const STYLES_NAMED = 2;
/** The plainest first. Any other fact comes after these, and styles last. */
const ORDER = ['extra', 'text', 'missing', 'value', 'checked', 'order'];

/** Beside new words, an icon's shape or a toast's move is noise. */
const DECORATION = /^(shape|style\S* (transform|translate|scale))$/;

const quoted = (text: string | undefined, length = LONGEST.value): string => `'${clipped(text ?? '', length)}'`;
const textOf = (text: SnapshotText, node: SnapshotNode | undefined): string => text.runsOf(node).join(' ');

/** What a person would read first: the open dialog, or else the main part. */
export function readingOf(snapshot: Snapshot): string {
  const nodes = descendantsOf(snapshot, snapshot.nodes[snapshot.root ?? -1]);
  const part = nodes.findLast(({ role }) => role?.endsWith('dialog')) ?? nodes.find(({ role }) => role === 'main');
  return clipped(textOf(new SnapshotText(snapshot), part ?? nodes[0]), LONGEST.page);
}

/** With `isContentOnly`, looks and places are left out. */
export function describeChanges(before: Snapshot, after: Snapshot, isContentOnly = false): string[] {
  const [earlier, later] = [new SnapshotText(before), new SnapshotText(after)];
  const kindOf = ({ role, tag, attributes }: SnapshotNode): string =>
    role ?? (attributes.id ? `#${attributes.id}` : tag);
  const nameOf = (node: SnapshotNode): string => {
    const words = /^(html|body)$/.test(node.tag) ? '' : (node.name ?? textOf(earlier, node));
    return words ? `${kindOf(node)} ${quoted(words, LONGEST.name)}` : kindOf(node);
  };
  const all = listDifferences(before, after).filter(({ fact }) => fact !== 'focused');
  const hasContent = all.some(({ fact }) => ORDER.includes(fact));
  const differences = all.filter(({ fact }) =>
    isContentOnly ? ORDER.includes(fact) : !(hasContent && DECORATION.test(fact)),
  );

  function word({ node, fact, before: was, after: is }: Difference): string | [] {
    if (fact === 'extra' || fact === 'missing') {
      const words = textOf(fact === 'extra' ? later : earlier, node) || node.name;
      const length = fact === 'extra' ? LONGEST.shown : LONGEST.name;
      return words ? `${fact === 'extra' ? 'Shown' : 'Gone'}: ${kindOf(node)} ${quoted(words, length)}` : [];
    }
    if (fact === 'text') return `${quoted(was)} became ${quoted(is)}`;
    if (fact === 'order') return `Reordered: ${nameOf(node)}`;
    if (fact === 'canvas' || fact === 'shape') return `Redrawn: ${kindOf(node)}`;
    if (fact === 'box') return [];
    if (!fact.startsWith('style')) return `${nameOf(node)}: ${fact} is ${quoted(is ?? 'false')}`;
    const styles = differences.filter((other) => other.node === node && other.fact.startsWith('style'));
    const named = styles
      .slice(0, STYLES_NAMED)
      .map((style) => `${style.fact.replace(/^style ?/, '')} is ${clipped(style.after ?? 'unset', LONGEST.name)}`);
    return styles[0]!.fact === fact ? `${nameOf(node)}: ${named.join(', ')}` : [];
  }

  const rankOf = ({ fact }: Difference): number =>
    ORDER.includes(fact) ? ORDER.indexOf(fact) : ORDER.length + Number(fact.startsWith('style'));
  const lines = [...new Set(differences.toSorted((one, other) => rankOf(one) - rankOf(other)).flatMap(word))];
  if (lines.length > 0 || !differences[0]) return lines;
  const { node, fact } = differences.find((each) => each.fact !== 'box') ?? differences.at(-1)!;
  return [`${{ extra: 'Shown', missing: 'Gone' }[fact] ?? 'Moved or resized'}: ${kindOf(node)}`];
}
