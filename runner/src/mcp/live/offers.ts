// Words the controls of a live page, and finds the one that an agent names.
import type { Offer } from '@witness/extension/page';
import { didYouMean, nearMiss } from '@witness/shared-schema';
import { clipped } from '../../support/printable.ts';

const LONGEST_NAME = 50;
const MOST_OPTIONS = 6;
const MOST_TWINS_NAMED = 4;
const MOST_NEAR_WORDS = 4;

export interface Target {
  role?: string;
  name?: string;
  /** Words of the row or card, or `#2` for the second. */
  near?: string;
}

const plain = (text = ''): string => text.replace(/…$/, '').replace(/\s+/g, ' ').trim().toLowerCase();
const twinsOf = ({ role, name }: Offer, all: Offer[]): Offer[] =>
  all.filter((other) => other.role === role && other.name === name);

/** The fewest words that tell a control from its twins. */
function nearOf(offer: Offer, twins: Offer[]): string {
  const words = offer.around?.split(' ').slice(0, MOST_NEAR_WORDS) ?? [];
  const isTelling = (near: string): boolean =>
    twins.every((twin) => twin === offer || !plain(twin.around).includes(plain(near)));
  const starts = words.map((_word, at) => words.slice(0, at + 1).join(' '));
  return starts.find((near) => near.length <= LONGEST_NAME && isTelling(near)) ?? `#${twins.indexOf(offer) + 1}`;
}

function listNears(twins: Offer[]): string {
  const more = twins.length > MOST_TWINS_NAMED ? [`${twins.length - MOST_TWINS_NAMED} more`] : [];
  return [...twins.slice(0, MOST_TWINS_NAMED).map((twin) => nearOf(twin, twins)), ...more].join(' | ');
}

/** A line for each role and name, such as `button: Save` or `button: Edit (near: Ann | Bob)`. */
export function describeOffers(all: Offer[]): string[] {
  return all.flatMap((offer) => {
    const twins = twinsOf(offer, all);
    if (twins[0] !== offer) return [];
    const { role, name, value, options, checked, disabled } = offer;
    const facts =
      twins.length > 1
        ? [`near: ${listNears(twins)}`]
        : [
            value && `holds ${clipped(value, LONGEST_NAME)}`,
            options && `options: ${clipped(options.slice(0, MOST_OPTIONS).join(' | '), 2 * LONGEST_NAME)}`,
            checked && 'checked',
            disabled && 'disabled',
          ].filter(Boolean);
    return `${role}: ${clipped(name, LONGEST_NAME)}${facts.length > 0 ? ` (${facts.join(', ')})` : ''}`;
  });
}

/** Undefined if none has that name. Throws if several have: a guess could delete the wrong row. */
export function findOffer<Each extends Offer>({ role, name, near }: Target, all: Each[]): Each | undefined {
  const ofRole = all.filter((offer) => !role || offer.role === role);
  const exact = ofRole.filter((offer) => plain(offer.name) === plain(name));
  // A long name is listed by its start.
  const named = exact.length > 0 ? exact : ofRole.filter((offer) => plain(offer.name).startsWith(plain(name)));
  const place = /^#(\d+)$/.exec(near ?? '')?.[1];
  const found = place
    ? named.slice(Number(place) - 1, Number(place))
    : named.filter(({ around }) => named.length === 1 || plain(around).includes(plain(near)));
  if (named.length === 0 || found.length === 1) return found[0];
  const count = found.length === 0 ? `None of these is near "${near}"` : `${found.length} controls fit`;
  throw new Error(`${count}. Say which, by role, name and near: ${clipped(describeOffers(named).join('; '))}`);
}

export function whyNotOffered({ role, name = '' }: Target, all: Offer[]): string {
  const meant = nearMiss(name, [...new Set(all.map((offer) => offer.name))]) ?? name;
  const other = all.find((offer) => plain(offer.name) === plain(meant));
  const next = other && didYouMean(`${other.role}: ${other.name}`);
  return `The page offers no ${role ?? 'control'} "${clipped(name, LONGEST_NAME)}".${next ?? ''}`;
}
