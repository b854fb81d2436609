// Parses a spec's text, and lists all its problems with their lines and columns. Never throws.
import { findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser';
import type { Notice, Place } from '../result.ts';
import type { Spec } from '../spec.ts';
import { type CheckOptions, checkSpec, formatIssue } from './check-spec.ts';
import { isError, type Issue, type Path } from './issue.ts';
import { LIMITS } from './limits.ts';
import { positionFinder } from './positions.ts';
import { readJson } from './read-json.ts';

export interface ParsedSpec {
  /** There only when `errors` is empty. */
  spec?: Spec;
  errors: Notice[];
  warnings: Notice[];
  /** Where a path such as `['steps', 3]` stands in the text; failing that, its nearest parent. */
  placeOf(path: Path): Place;
}

function offsetOf(tree: Node | undefined, path: Path): number {
  const node = findNodeAtLocation(tree as Node, [...path]);
  if (node) return node.parent?.type === 'property' ? node.parent.offset : node.offset;
  return path.length > 0 ? offsetOf(tree, path.slice(0, -1)) : 0;
}

/** Reads a JSON file's text, and gives each issue that `check` finds its place. `check` is not called after a syntax error. */
export function parseChecked<Checked extends { issues: Issue[] }>(
  written: string,
  file: string,
  check: (value: unknown) => Checked,
): Omit<ParsedSpec, 'spec'> & { checked?: Checked } {
  const isTooLarge = written.length > LIMITS.bytes;
  const text = isTooLarge ? '' : written.replace(/^\ufeff/, '');
  const positionAt = positionFinder(text);
  const { tree, faults } = isTooLarge ? { faults: [{ offset: 0, message: TOO_LARGE }] } : readJson(text);
  const placeOf = (path: Path): Place => ({ file, ...positionAt(offsetOf(tree, path)) });
  if (!tree) {
    const errors = faults.map(({ offset, message }) => ({ message, place: { file, ...positionAt(offset) } }));
    return { errors, warnings: [], placeOf };
  }

  const checked = check(getNodeValue(tree));
  const { issues } = checked;
  const list = (found: Issue[]): Notice[] => {
    const notices: Notice[] = found
      .slice(0, LIMITS.listedProblems)
      .map((issue) => ({ message: formatIssue(issue), place: placeOf(issue.path) }))
      .sort((a, b) => a.place.line - b.place.line);
    const unlisted = found.length - notices.length;
    return unlisted > 0 ? [...notices, { message: `There are ${unlisted} more like these.` }] : notices;
  };
  return { checked, errors: list(issues.filter(isError)), warnings: list(issues.filter((i) => !isError(i))), placeOf };
}

export function parseSpec(written: string, options: CheckOptions & { file?: string } = {}): ParsedSpec {
  const { checked, ...problems } = parseChecked(written, options.file ?? 'spec', (value) => checkSpec(value, options));
  return { ...(checked && { spec: checked.spec }), ...problems };
}

export const TOO_LARGE = `The file is larger than ${LIMITS.bytes / 1024 / 1024} MiB, the limit for a spec.`;

export const formatPlace = ({ file, line, column }: Place): string => `${file}:${line}${column ? `:${column}` : ''}`;

/** `file:line:column  message`, which editors and terminals turn into a link. */
export const formatNotice = ({ place, message }: Notice): string =>
  place ? `${formatPlace(place)}  ${message}` : message;
