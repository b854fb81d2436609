// Edits an aria snapshot as a careful user would. Playwright's generator turns every number of two digits into a pattern;
// here numbers stay exact, and only volatile text becomes a pattern.
import { parse, stringify } from 'yaml';
import { VOLATILE_TEXT } from './settings.ts';

/** `role "name" [state]`, alone or with its text or its children. */
type AriaNode = string | Record<string, string | AriaNode[]>;

const QUOTED_NAME = / (".*")/;

function patternFor(text: string): string | undefined {
  const parts = text.split(VOLATILE_TEXT).map((part) => part.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&'));
  return parts.length > 1 ? `/^${parts.join('.+')}$/` : undefined;
}

const editName = (key: string): string =>
  key.replace(QUOTED_NAME, (_all, name: string) => ` ${patternFor(JSON.parse(name)) ?? name}`);

function editNode(node: AriaNode): AriaNode[] {
  if (typeof node === 'string') return [editName(node)];
  const [key, content] = Object.entries(node)[0]!;
  // Links hold ports and session tokens.
  if (key === '/url') return [];
  if (typeof content === 'string') return [{ [editName(key)]: patternFor(content) ?? content }];
  const children = content.flatMap(editNode);
  if (children.length === 0) return [editName(key)];
  // A row's name repeats its cells, and would fail on a new column.
  return [{ [key.startsWith('row ') ? key.replace(QUOTED_NAME, '') : editName(key)]: children }];
}

export function editSnapshot(snapshot: string): string {
  const nodes = (parse(snapshot, { schema: 'failsafe' }) || []) as AriaNode[];
  return nodes.length > 0 ? stringify(nodes.flatMap(editNode), { lineWidth: 0 }) : '';
}
