// Turns what the audits propose into entries of a spec's `known`.
import type { Known } from '@witness/shared-schema';
import { type FindingIdentity, isSameFinding } from '@witness/shared-schema/audits';
import { type Circumstances, generalize, urlPattern } from '@witness/shared-schema/evidence';

export type KnownFinding = Extract<Known, { kind: 'finding' }>;

/** The rest of a longer text is left open. */
const LONGEST_TEXT = 80;

function textPattern(text: string, circumstances: Circumstances): string {
  if (text.length <= LONGEST_TEXT) return generalize(text, circumstances);
  // Cut between words where there are any, since half a secret or half an id would not be recognised.
  const start = text.slice(0, LONGEST_TEXT);
  return `${generalize(start.includes(' ') ? start.replace(/\S*$/, '') : start, circumstances)}*`;
}

/** The entries that `known` lacks for these findings. One stands for all the elements of its kind. */
export function knownFindings(
  found: FindingIdentity[],
  known: FindingIdentity[],
  circumstances: Circumstances,
): KnownFinding[] {
  const added: KnownFinding[] = [];
  for (const identity of found) {
    if ([...known, ...added].some((other) => isSameFinding(other, identity))) continue;
    const { audit, element, text, path } = identity;
    added.push({
      kind: 'finding',
      audit,
      ...(element && { element }),
      ...(text && { text: textPattern(text, { ...circumstances, datesBy: undefined }) }),
      ...(path && {
        path: path.startsWith('/') ? urlPattern(location.origin + path, location.origin, circumstances) : path,
      }),
    });
  }
  return added;
}
