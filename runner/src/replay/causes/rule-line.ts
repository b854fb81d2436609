// Finds the source line of a CSS rule.
import type { RuleSource } from '@witness/extension/page';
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

/** The line, counted from 1, on which a rule stands in a sheet's text. */
export function lineInSheet(css: string, { selectorText, twinsBefore }: RuleSource): number | undefined {
  const code = css.replace(/\/\*[^]*?\*\//g, (comment) => comment.replace(/[^\n]/g, ' '));
  const opening = new RegExp(String.raw`(?:^|(?<=[{};]))(\s*)${asWritten(selectorText)}\s*\{`, 'gi');
  const match = [...code.matchAll(opening)][twinsBefore];
  return match && code.slice(0, match.index + match[1]!.length).split('\n').length;
}

/** The same, in the file that holds the sheet: itself, or for a `<style>` the page's source. */
export function lineInFile(source: string, rule: RuleSource): number | undefined {
  if (rule.inline === undefined) return lineInSheet(source, rule);
  const page = source.replace(/\r\n?/g, '\n');
  const start = page.indexOf(rule.inline);
  const line = start < 0 ? undefined : lineInSheet(rule.inline, rule);
  return line && line + page.slice(0, start).split('\n').length - 1;
}
