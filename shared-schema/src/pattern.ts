// Matches a page's text against a step's `text`, or its `pattern` with `*` wildcards.
export const collapseSpace = (text: string): string =>
  text
    .replace(/[\u200b\u00ad]/g, '')
    .replace(/\s+/g, ' ')
    .trim();

/** The pattern that matches this text and nothing else. */
export const escapePattern = (text: string): string => text.replace(/[\\*]/g, '\\$&');

/** The literal parts of a pattern, split at its wildcards. */
export function literalsOf(pattern: string): string[] {
  const literals = [''];
  for (const [token] of pattern.matchAll(/\\[\\*]|[^]/g)) {
    if (token === '*') literals.push('');
    else literals[literals.length - 1] += token.slice(-1);
  }
  return literals;
}

/** `*` is one or more characters, so a missing value never matches. Not a regular expression, which could be slow. */
export function matchesPattern(text: string, pattern: string, { exact = false } = {}): boolean {
  const literals = literalsOf(pattern);
  if (literals.length === 1) return exact ? text === literals[0] : text.includes(literals[0] ?? '');
  let from = 0;
  for (const [index, literal] of literals.entries()) {
    const earliest = index === 0 ? 0 : from + 1;
    if (earliest > text.length) return false;
    const isLast = index === literals.length - 1;
    const at = exact && isLast ? text.length - literal.length : text.indexOf(literal, earliest);
    if (at < earliest || !text.startsWith(literal, at) || (exact && index === 0 && at > 0)) return false;
    from = at + literal.length;
  }
  return true;
}

export interface TextExpectation {
  text?: string | number;
  pattern?: string;
  exact?: boolean;
  wholeWords?: boolean;
}

export function matchesText(found: string, { text, pattern, exact, wholeWords }: TextExpectation): boolean {
  const edge = wholeWords && !exact ? ' ' : '';
  // An accent may be stored with its letter or after it, and looks the same.
  const wanted = collapseSpace(pattern ?? escapePattern(String(text))).normalize();
  return matchesPattern(edge + collapseSpace(found).normalize() + edge, edge + wanted + edge, { exact });
}
