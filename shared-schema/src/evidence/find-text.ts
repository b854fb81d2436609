// Finds the smallest elements that read a text. The recorder and the replay of `"inside": true` both use it.
import { collapseSpace, matchesText, type TextExpectation } from '../pattern.ts';
import type { SnapshotText } from './snapshot-text.ts';
import { descendantsOf, type Snapshot, type SnapshotNode } from './snapshot.ts';

/** A snapshot with its texts. */
export interface Reading {
  snapshot: Snapshot;
  text: SnapshotText;
}

/** The stretches of text that stand directly in a node, between its children. */
export function ownRunsOf({ parts }: SnapshotNode): string[] {
  const runs = [''];
  for (const part of parts) {
    if (typeof part === 'string') runs[runs.length - 1] += part;
    else runs.push('');
  }
  return runs.map(collapseSpace).filter(Boolean);
}

/** What a node can be said to read. Its own runs count, so that a badge which is put into it changes nothing. */
export const textsOf = ({ text }: Reading, node: SnapshotNode): string[] =>
  [...new Set([text.of(node), ...ownRunsOf(node)])].filter(Boolean);

/** The innermost nodes within `scope` whose whole text is the expected one. */
export function nodesReading(
  reading: Reading,
  scope: SnapshotNode | undefined,
  expected: TextExpectation,
): SnapshotNode[] {
  const isMatch = (found: string): boolean =>
    expected.pattern === undefined
      ? found.normalize() === collapseSpace(String(expected.text)).normalize()
      : matchesText(found, { pattern: expected.pattern, exact: true });
  const matching = descendantsOf(reading.snapshot, scope).filter((node) => textsOf(reading, node).some(isMatch));
  const parents = new Set(matching.map(({ parent }) => parent));
  return matching.filter(({ id }) => !parents.has(id));
}
