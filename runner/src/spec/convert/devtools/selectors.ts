// Translates DevTools Recorder selectors into a spec's.
import { type FlowStep, LeftOut } from './flow.ts';

interface Translated {
  selector: string;
  /** The lowest is tried first. */
  rank: number;
  /** It may find the element's label or parent, from which the recorded offset would be wrong. */
  isNear?: boolean;
}

export interface Target {
  selector: string;
  frame?: string[];
  fallbacks?: string[];
}

/** Exact translations that name their element come first, then exact ones that count, and last the approximate. */
const RANK = {
  testId: 0,
  roleAndName: 1,
  id: 2,
  css: 3,
  positional: 4,
  name: 5,
  generated: 6,
  text: 7,
  xpath: 8,
  role: 9,
};
const MOST_FALLBACKS = 3;
const GENERATED_ID = /#[\w-]*(\\|\d{2}|_r_|[-_]\d)/;
const POSITIONAL = /:nth-|^xpath=(\/html|.*\[\d+\])/;
/** Chrome's names for what ARIA calls something else, or nothing. */
const ROLES = new Map([
  ['image', 'img'],
  ['ComboBox', 'combobox'],
  ['PopUpButton', 'combobox'],
]);
const NO_ROLE = /^(generic|none|[A-Z].*|)$/;

const quoted = (text: string): string => `"${text.replace(/["\\]/g, '\\$&').replace(/\s+/g, ' ')}"`;

function fromAria(source: string): Translated | undefined {
  const fields = new Map<string, string>();
  const bare = source.replace(
    /\[\s*(name|role)\s*=\s*(["'])((?:\\.|.)*?)\2\s*\]/g,
    (_all, field: string, _quote, value: string) => {
      fields.set(field, value.replace(/\\(.)/g, '$1'));
      return '';
    },
  );
  const name = (fields.get('name') ?? bare).trim();
  const role = ROLES.get(fields.get('role') ?? '') ?? fields.get('role') ?? '';
  if (!NO_ROLE.test(role) && /^[a-z]+$/.test(role)) {
    return name
      ? { selector: `role=${role}[name=${quoted(name)}]`, rank: RANK.roleAndName }
      : { selector: `role=${role}`, rank: RANK.role };
  }
  if (!name) return undefined;
  // Playwright finds by name only within a role, so these are the places that a name comes from.
  const ways = [
    ...['aria-label', 'placeholder', 'alt', 'title'].map((attribute) => `[${attribute}=${quoted(name)}]`),
    `:text-is(${quoted(name)})`,
  ];
  return { selector: `:is(${ways.join(', ')}) >> visible=true`, rank: RANK.name, isNear: true };
}

function fromCss(css: string): Translated | undefined {
  if (css.includes('::-p-') || css.trim() === '') return undefined;
  // Playwright's CSS looks into open shadow roots by itself.
  const selector = css.replace(/\s*>>>>?\s*/g, ' >> ');
  if (GENERATED_ID.test(css)) return { selector, rank: RANK.generated };
  if (POSITIONAL.test(css)) return { selector, rank: RANK.positional };
  return {
    selector,
    rank: /^\[data-[\w-]+=[^\]]+\]$/.test(css) ? RANK.testId : /^#[\w-]+$/.test(css) ? RANK.id : RANK.css,
  };
}

function fromLink(link: string): Translated | undefined {
  const [, form, source = link] = /^(aria|text|xpath|pierce)\/([^]*)$/.exec(link) ?? [];
  if (form === 'aria') return fromAria(source);
  if (form === 'text')
    return source.trim() ? { selector: `:text(${quoted(source.trim())})`, rank: RANK.text, isNear: true } : undefined;
  return form === 'xpath' ? { selector: `xpath=${source}`, rank: RANK.xpath } : fromCss(source);
}

function fromChain(chain: string[]): Translated | undefined {
  // "The nameless thing in the button" is as good as the button.
  const isInner = chain.length > 1 && chain.at(-1)!.startsWith('aria/[role=') && !fromLink(chain.at(-1)!);
  const links = (isInner ? chain.slice(0, -1) : chain).map(fromLink);
  const known = links.filter((link) => link !== undefined);
  if (known.length === 0 || known.length < links.length) return undefined;
  const isNear = isInner || known.at(-1)!.isNear;
  const rank = Math.max(...known.map((link) => link.rank), isNear ? RANK.name : 0);
  // An XPath that follows a link is read from that link's element.
  const parts = known.map(({ selector }, at) => (at > 0 ? selector.replace(/^xpath=\/(?!\/)/, 'xpath=./') : selector));
  return { selector: parts.join(' >> '), rank, isNear };
}

export const framesOf = ({ frame = [] }: FlowStep): string[] | undefined =>
  frame.length > 0 ? frame.map((index) => `iframe, frame >> nth=${index}`) : undefined;

/** The best of a step's selectors, and as fallbacks those that would not find just any element in its place. */
export function targetOf(step: FlowStep): { target: Target; isNear: boolean } {
  const [best, ...others] = (step.selectors ?? [])
    .flatMap((chain) => fromChain([chain].flat()) ?? [])
    .toSorted((one, other) => one.rank - other.rank);
  if (!best) throw new LeftOut('It has no selector that Witness can read.');
  const sound = others
    .map(({ selector }) => selector)
    .filter((selector) => selector !== best.selector && !POSITIONAL.test(selector));
  const fallbacks = [...new Set(sound)].slice(0, MOST_FALLBACKS);
  return {
    target: { selector: best.selector, frame: framesOf(step), ...(fallbacks.length > 0 && { fallbacks }) },
    isNear: best.isNear ?? false,
  };
}
