// Describes in words what a mutant changed on the page.
import { FILE, SENT } from './traffic-mutants.ts';
import { nameTarget, type Step, wordingOf } from '@witness/shared-schema';
import { clipped } from '../../support/printable.ts';
import { BROWSER } from './checkpoint.ts';
import type { SuggestedCheck } from './suggest-checks.ts';

const LONGEST_VALUE = 80;

const shown = (value: string | undefined): string => clipped(value ?? 'none', LONGEST_VALUE);
const quoted = (pattern = ''): string => `"${shown(pattern.replace(/\\([\\*])/g, '$1'))}"`;

function phraseOf({ difference: { frame, path, fact, clean, broken, shift }, selector }: SuggestedCheck): string {
  const name = selector ? nameTarget(selector) : `a <${/([\w-]+)(:\d+)?$/.exec(path)?.[1]}>`;
  const [isStyle, pseudo = '', prop] = /^style(::\w+)? (.+)$/.exec(fact) ?? [];
  const instead = `${quoted(broken)} instead of ${quoted(clean)}`;
  if (isStyle)
    return `the ${prop} of ${pseudo && `the ${pseudo} of `}${name} was ${shown(broken)} instead of ${shown(clean)}`;
  if (fact.startsWith(SENT)) return `what was typed was not sent as "${fact.slice(SENT.length)}"`;
  if (fact === FILE) return `the file was ${broken ? 'another' : 'empty or missing'}`;
  if (frame === BROWSER && fact === 'download') return `${broken ? 'a' : 'no'} file was downloaded`;
  if (frame === BROWSER)
    return broken === undefined ? `the dialog ${quoted(clean)} did not open` : `a dialog said ${quoted(broken)}`;
  if (path === 'html' && !frame.includes('.') && /^(missing|extra)$/.test(fact))
    return `tab ${frame} was ${fact === 'extra' ? 'open' : 'not open'}`;
  const phrases: Record<string, string> = {
    text: `${name} read ${instead}`,
    missing: `${name} was not shown`,
    extra: `${name} was shown, which it should not be`,
    box: `${name} was ${shift} px out of place or size`,
    value: `${name} held ${instead}`,
    checked: `${name} was ${broken === 'true' ? 'ticked' : 'not ticked'}`,
    disabled: `${name} was ${broken ? 'disabled' : 'enabled'}`,
    focused: `${name} ${broken ? 'had' : 'lacked'} the focus`,
    shape: `${name} had another shape`,
    canvas: `${name} showed another drawing`,
    url: `the address was ${instead}`,
    title: `the title was ${instead}`,
  };
  return phrases[fact] ?? `the ${fact} of ${name} was ${instead}`;
}

/** What a person would have seen of a mutant, in one sentence. */
export const describeEffect = (advised: SuggestedCheck, gesture: Step, index: number): string =>
  `After step ${index + 1} (${wordingOf(gesture)}), ${phraseOf(advised)}.`;
