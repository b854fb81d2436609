// Reads which characters are selected in a field or an editor.
import { isPlainField } from './targets.ts';

export interface Span {
  start: number;
  end: number;
}

/** What is selected in a field or an editor, as `select_text` counts. Undefined where the browser won't tell. */
export function selectionIn(field: Element): Span | undefined {
  if (isPlainField(field)) {
    const { selectionStart: start, selectionEnd: end } = field;
    return start === null || end === null ? undefined : { start, end };
  }
  const root = field.getRootNode() as Document;
  const selection = root.getSelection?.() ?? document.getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  if (!range || !field.contains(range.commonAncestorContainer)) return undefined;
  const before = document.createRange();
  before.selectNodeContents(field);
  before.setEnd(range.startContainer, range.startOffset);
  const start = before.toString().length;
  return { start, end: start + range.toString().length };
}
