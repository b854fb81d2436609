// Edits a spec's text, keeping its comments and layout.
import {
  formatInline,
  formatSetting,
  migrationOf,
  type Place,
  positionFinder,
  type SettingsInput,
  type StepInput,
  formatViews,
  storeOutline,
  type Views,
} from '@witness/shared-schema';
import { createScanner, findNodeAtLocation, getNodeValue, type Node, parseTree } from 'jsonc-parser';

/** Indexes count the steps as they are written before any of the edits, from 0. An `include` is one step. */
export type SpecEdit =
  /** `after: -1` puts them first. */
  | { after: number; insert: StepInput[] }
  | { at: number; replace: StepInput[] }
  | { remove: number }
  /** A field that is undefined is removed. */
  | { at: number; fields: Record<string, unknown> }
  | { settings: Partial<SettingsInput> };

const DEFAULT_INDENT = '  ';

const endOf = (node: Node): number => node.offset + node.length;
const splice = (text: string, from: number, to: number, put = ''): string => text.slice(0, from) + put + text.slice(to);
const lineBreakOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');
const formatStep = ({ action, ...fields }: StepInput): string => formatInline({ action, ...fields });

function nodeAt(text: string, path: (string | number)[]): Node {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  const node = tree && findNodeAtLocation(tree, path);
  if (!node) throw new Error(`The spec has no ${path.join('.') || 'content'} to edit.`);
  return node;
}

/** The white space before an offset, if nothing else stands before it on its line. */
function indentAt(text: string, offset: number): string | undefined {
  const before = text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset);
  return /^[ \t]*$/.test(before) ? before : undefined;
}

/** Where the comma after a node stands, if it has one. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** What parts the items of a list or an object: a new line if they stand on lines of their own. */
function gapBefore(text: string, item: Node): string {
  const indent = indentAt(text, item.offset);
  return indent === undefined ? ' ' : lineBreakOf(text) + indent;
}

/** Adds items to a list or an object. A comment at the end of a line stays with that line. */
function insertItems(text: string, holder: Node, after: number, items: string[]): string {
  const siblings = holder.children ?? [];
  const [first] = siblings;
  if (items.length === 0) return text;
  if (!first) {
    const gap = lineBreakOf(text) + DEFAULT_INDENT;
    const lines = items.map((item) => gap + DEFAULT_INDENT + item).join(',');
    return splice(text, holder.offset + 1, holder.offset + 1, lines + gap);
  }
  const previous = siblings[after];
  if (!previous)
    return splice(text, first.offset, first.offset, items.map((item) => `${item},${gapBefore(text, first)}`).join(''));
  const gap = gapBefore(text, previous);
  const comma = commaAfter(text, previous);
  const from = comma === undefined ? endOf(previous) : comma + 1;
  const remark = gap === ' ' ? '' : (/^[ \t]*(?:\/\/.*|\/\*.*?\*\/)(?=\r?\n)/.exec(text.slice(from))?.[0] ?? '');
  const added = items.map((item) => gap + item).join(',');
  return splice(text, from, from + remark.length, comma === undefined ? `,${remark}${added}` : `${remark}${added},`);
}

/** Takes out an item, its comma and, if that leaves it blank, its line. Comments stay. */
function removeItem(text: string, item: Node): string {
  const siblings = item.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(item) - 1];
  const comma = commaAfter(text, item);
  const bare = comma === undefined ? text : splice(text, comma, comma + 1);
  const indent = indentAt(text, item.offset);
  const [rest = '', lineBreak] = /^[ \t]*(\r?\n)?/.exec(bare.slice(endOf(item))) ?? [];
  const isWholeLine = indent !== undefined && lineBreak !== undefined;
  const to = endOf(item) + (isWholeLine ? rest.length : rest.replace(/\r?\n/, '').length);
  const without = splice(bare, item.offset - (isWholeLine ? indent.length : 0), to);
  const dangling = comma === undefined && previous ? commaAfter(text, previous) : undefined;
  return dangling === undefined ? without : splice(without, dangling, dangling + 1);
}

function setFields(written: string, path: (string | number)[], fields: Record<string, unknown>): string {
  return Object.entries(fields).reduce((text, [name, value]) => {
    const object = nodeAt(text, path);
    const old = findNodeAtLocation(object, [name]);
    if (value === undefined) return old?.parent ? removeItem(text, old.parent) : text;
    if (old) return splice(text, old.offset, endOf(old), formatSetting(name, value, lineBreakOf(text)));
    const names = (object.children ?? []).map((member) => member.children?.[0]?.value);
    const last = (names.includes('steps') ? names.indexOf('steps') : names.length) - 1;
    return insertItems(text, object, last, [
      `${JSON.stringify(name)}: ${formatSetting(name, value, lineBreakOf(text))}`,
    ]);
  }, written);
}

function applyEdit(text: string, edit: SpecEdit): string {
  if ('settings' in edit) return setFields(text, [], edit.settings);
  if ('fields' in edit) return setFields(text, ['steps', edit.at], edit.fields);
  if ('remove' in edit) return removeItem(text, nodeAt(text, ['steps', edit.remove]));
  if ('insert' in edit) {
    if (edit.after >= 0) nodeAt(text, ['steps', edit.after]);
    return insertItems(text, nodeAt(text, ['steps']), edit.after, edit.insert.map(formatStep));
  }
  const old = nodeAt(text, ['steps', edit.at]);
  if (edit.replace.length === 0) return removeItem(text, old);
  return splice(text, old.offset, endOf(old), edit.replace.map(formatStep).join(`,${gapBefore(text, old)}`));
}

function positionOf(edit: SpecEdit): number {
  if ('settings' in edit) return -1;
  return 'insert' in edit ? edit.after + 0.5 : 'remove' in edit ? edit.remove : edit.at;
}

/** The edit without its outlines, which go into `outlines`. */
function withOutlinesStored(edit: SpecEdit, steps: StepInput[], outlines: Map<string, string[]>): SpecEdit {
  if ('insert' in edit) return { ...edit, insert: edit.insert.map((step) => storeOutline(step, outlines)) };
  if ('replace' in edit) return { ...edit, replace: edit.replace.map((step) => storeOutline(step, outlines)) };
  const step = 'fields' in edit && edit.fields.outline ? steps[edit.at] : undefined;
  if (!('fields' in edit) || step?.action !== 'expect_view') return edit;
  outlines.set(step.name, edit.fields.outline as string[]);
  return { ...edit, fields: { ...edit.fields, outline: undefined } };
}

/** Writes the outlines that the steps name, if they are not what the text has. */
function setViews(text: string, outlines: Map<string, string[]>): string {
  const root = nodeAt(text, []);
  const { views = {}, steps } = getNodeValue(root) as { views?: Views; steps: StepInput[] };
  const names = steps.flatMap((step) => (step.action === 'expect_view' && outlines.has(step.name) ? step.name : []));
  const named = new Map(names.map((name) => [name, outlines.get(name)!]));
  const isWritten = ([name, outline]: [string, string[]]): boolean => String(named.get(name)) === String(outline);
  if (named.size === Object.keys(views).length && Object.entries(views).every(isWritten)) return text;
  const [old, value] = [findNodeAtLocation(root, ['views']), formatViews(named, lineBreakOf(text))];
  if (!old) return insertItems(text, root, root.children!.length - 1, [`"views": ${value}`]);
  return named.size > 0 ? splice(text, old.offset, endOf(old), value) : removeItem(text, old.parent!);
}

/** A spec's text with the edits made, and every other character as it was. A new step takes one line. */
export function editSpec(text: string, given: SpecEdit[]): string {
  const { views = {}, steps } = getNodeValue(nodeAt(text, [])) as { views?: Views; steps: StepInput[] };
  const outlines = new Map(Object.entries(views));
  const edits = given.map((edit) => withOutlinesStored(edit, steps, outlines));
  // From the end, so that no edit moves the steps that another names.
  const edited = edits
    .toSorted((one, other) => positionOf(one) - positionOf(other))
    .toReversed()
    .reduce(applyEdit, text);
  return given.length > 0 ? setViews(edited, outlines) : edited;
}

/** The index of the written step that stands at one of a loaded spec's `places`. */
export function stepIndexAt(text: string, { line, column }: Place): number | undefined {
  const positionAt = positionFinder(text);
  const index = (nodeAt(text, ['steps']).children ?? []).findIndex(({ offset }) => {
    const position = positionAt(offset);
    return position.line === line && position.column === column;
  });
  return index < 0 ? undefined : index;
}

export const countSteps = (text: string): number => nodeAt(text, ['steps']).children?.length ?? 0;

/** Like `editSpec`, but first brings a version 1 spec to version 2 if the edits say so, or would mean something else in it. */
export function editAndMigrate(text: string, edits: SpecEdit[]): string {
  const migrationFor = (spec: string): ReturnType<typeof migrationOf> => migrationOf(getNodeValue(nodeAt(spec, [])));
  const editsOf = (steps: Record<string, unknown>[] = []): SpecEdit[] =>
    steps.flatMap((fields, at) => (Object.keys(fields).length > 0 ? { at, fields } : []));
  const edited = editSpec(text, edits);
  const setsVersion = migrationFor(text) && !migrationFor(edited);
  if (edited === text || (!setsVersion && editsOf(migrationFor(edited)?.steps).length === 0)) return edited;
  const { steps, settings } = migrationFor(text)!;
  return editSpec(editSpec(text, [...editsOf(steps), { settings }]), edits);
}
