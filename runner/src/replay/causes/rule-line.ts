// Finds the source line of a CSS rule.
import type { RuleSource } from '@witness/extension/page';
import { type Position, positionFinder } from '@witness/shared-schema';
import { escapeRegExp } from '@witness/shared-schema/secrets';

/** The browser rewrites a selector: it evens out spaces, adds quotes and doubles a pseudo-element's colon. */
function asWritten(selectorText: string): string {
  const tokens = selectorText.replace(/^& ?/, '').match(/::|[\w-]+|\S/g) ?? [];
  const loose: Record<string, string> = { '::': '::?', '"': `["']?` };
  return (
    String.raw`(?:[&*]\s*)?` +
    tokens.map((token) => (Object.hasOwn(loose, token) ? loose[token] : escapeRegExp(token))).join(String.raw`\s*`)
  );
}

/** What Vue and Svelte add to a selector, to keep it to one component. */
const SCOPING = /\[data-v-\w+\]|:where\(\.s(velte)?-[\w-]+\)|\.svelte-\w+|\.s-[\w-]{12}/g;

/** Where each rule with this selector begins. */
function offsetsOf(css: string, selectorText: string): number[] {
  const code = css.replace(/\/\*[^]*?\*\/|^[ \t]*\/\/.*/gm, (comment) => comment.replace(/[^\n]/g, ' '));
  const opening = new RegExp(String.raw`(?:^|(?<=[{};]|<style[^>]*>))(\s*)${asWritten(selectorText)}\s*\{`, 'gi');
  return [...code.matchAll(opening)].map((match) => match.index + match[1]!.length);
}

/** A rule's line and column in the file that holds its sheet: itself, or for a `<style>` the page's source. */
export function positionInFile(source: string, rule: RuleSource): Position | undefined {
  const text = source.replace(/\r\n?/g, '\n');
  const sheet = rule.inline?.replace(/\r\n?/g, '\n') ?? text;
  const [start, offset] = [text.indexOf(sheet), offsetsOf(sheet, rule.selectorText)[rule.twinsBefore]];
  return start < 0 || offset === undefined ? undefined : positionFinder(text)(start + offset);
}

/** A rule's line in the file from which a dev server made its `<style>`, if that has the selector just as often. */
export function lineInComponent(
  source: string,
  { selectorText, twinsBefore, inline = '' }: RuleSource,
): number | undefined {
  const offsets = offsetsOf(source, selectorText.replace(SCOPING, ''));
  const offset = offsets.length === offsetsOf(inline, selectorText).length ? offsets[twinsBefore] : undefined;
  return offset === undefined ? undefined : positionFinder(source)(offset).line;
}
