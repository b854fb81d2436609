// The list of audits, and the function that runs them all on the page as it is.
import type { AuditName, FindingIdentity } from '@witness/shared-schema/audits';
import { ancestry } from '../dom/tree.ts';
import { looksGenerated, namesState } from '../selectors/generated-names.ts';
import type { Audit, AuditInput, Proposal } from './audit.ts';
import { blankPage } from './blank-page.ts';
import { covered } from './covered.ts';
import { cutOff } from './cut-off.ts';
import { deadImage } from './dead-image.ts';
import { errorAlert } from './error-alert.ts';
import { noClicks } from './no-clicks.ts';
import { noScroll } from './no-scroll.ts';
import { overlap } from './overlap.ts';
import { readLayout } from './page/layout.ts';
import { rawValue } from './raw-value.ts';
import { requestLoop } from './request-loop.ts';
import { sidewaysScroll } from './sideways-scroll.ts';
import { unreadable } from './unreadable.ts';

/** What explains the most comes first. */
const RULES: Record<AuditName, Audit> = {
  'blank-page': blankPage,
  'no-clicks': noClicks,
  'no-scroll': noScroll,
  'request-loop': requestLoop,
  'error-alert': errorAlert,
  'raw-value': rawValue,
  'dead-image': deadImage,
  unreadable,
  covered,
  overlap,
  'cut-off': cutOff,
  'sideways-scroll': sidewaysScroll,
};

const CLASSES_NAMED = 3;
/** An ancestor that is further up says too little about an element. */
const LEVELS_NAMED = 4;

function ownName({ localName, id, classList }: Element): string {
  if (typeof id === 'string' && id && !looksGenerated(id)) return `#${id}`;
  const classes = [...classList].filter((name) => !/\d\d|^(css|sc)-|__\w{5,8}$/.test(name) && !namesState(name));
  return [localName, ...classes.slice(0, CLASSES_NAMED)].join('.');
}

/** The same for each row of a list, and whatever wrappers are added. It is compared, and never used as a selector. */
function kindOf(element: Element): string | undefined {
  const names = ancestry(element).slice(0, LEVELS_NAMED).map(ownName);
  if (names[0]!.startsWith('#')) return names[0]!;
  const outer = names.slice(1).find((name) => /[.#]/.test(name));
  if (outer) return `${outer} ${names[0]}`;
  // A bare tag says too little, unless it is in a row.
  return names[0]!.includes('.')
    ? names[0]
    : element.closest('li, td') || element.matches('input')
      ? names.toReversed().join(' ')
      : undefined;
}

export interface Suspect extends Proposal {
  identity: FindingIdentity;
}

/** All that the audits propose. `isForeign` leaves out Witness's own elements. */
export function runAudits(loop: AuditInput['loop'], isForeign: (element: Element) => boolean = () => false): Suspect[] {
  const page = { ...readLayout(isForeign), loop };
  return (Object.entries(RULES) as [AuditName, Audit][]).flatMap(([audit, rule]) =>
    rule(page).map((proposal) => {
      const { element, text, path } = proposal;
      const kind = element && kindOf(element);
      return {
        ...proposal,
        identity: { audit, element: kind, text, path: path ?? (kind || text ? undefined : location.pathname) },
      };
    }),
  );
}
