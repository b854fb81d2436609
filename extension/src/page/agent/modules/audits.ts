// Runs the audits for the runner, hides elements for its pixel tests, and words the findings.
import type { Known } from '@witness/shared-schema';
import type { FindingIdentity } from '@witness/shared-schema/audits';
import { circumstancesOf } from '@witness/shared-schema/evidence';
import type { PixelTest } from '../../audits/audit.ts';
import { type KnownFinding, knownFindings } from '../../audits/known-findings.ts';
import { runAudits, type Suspect } from '../../audits/run-audits.ts';
import { emptySnapshot } from '../../snapshot/empty-snapshot.ts';
import { styleRootOf } from '../../dom/rules/sheets.ts';
import { readStyle } from '../../dom/style.ts';
import { ancestry } from '../../dom/tree.ts';
import { type NamedElement, named, say, type Sentence } from '../causes/sentence.ts';
import { misspeltClasses } from '../causes/classes.ts';
import { setBy } from '../causes/style.ts';
import { pause } from '../clock.ts';
import type { PageState } from '../page-state.ts';

/** A proposal as plain data. */
export interface ProposedFinding {
  identity: FindingIdentity;
  /** The same for proposals that have one cause. */
  group: number;
  pixelTests: Pick<PixelTest, 'box' | 'isSeen'>[];
}

interface Wording {
  element?: NamedElement;
  problem: Sentence;
  causes: Sentence[];
}

const HIDING = {
  text: '-webkit-text-fill-color: transparent !important; text-shadow: none !important',
  element: 'opacity: 0 !important',
};

/** A selector by position, within the element's document or shadow root. */
const pathTo = (element: Element): string =>
  ancestry(element, (node) => node.parentElement)
    .map((each) =>
      each.parentNode === document ? ':root' : `:nth-child(${[...each.parentNode!.children].indexOf(each) + 1})`,
    )
    .toReversed()
    .join(' > ')
    .replace(/^(?!:root)/, ':host > ');

function word({ element, text, problem, styles = [], identity }: Suspect): Wording {
  const name = element && named(element);
  const words = text && !name?.selector.includes(text) ? say` (${{ quote: text }})` : [];
  const rest = problem.map((phrase) => (typeof phrase === 'string' || 'quote' in phrase ? phrase : named(phrase)));
  const causes = styles.flatMap(([owner, prop]): Sentence[] => {
    const setter = setBy(owner, prop);
    if (setter.length === 0) return [];
    return [say`${owner === element ? 'It' : named(owner)} has ${prop}: ${readStyle(owner, prop)}${setter}.`];
  });
  const slips = element && identity.audit === 'unreadable' ? misspeltClasses(element) : [];
  return { element: name, problem: say`${name ?? 'The page'}${words} ${rest}.`, causes: [...causes, ...slips] };
}

export function install(state: PageState) {
  let suspects: Suspect[] = [];
  let restore: (() => void) | undefined;
  return {
    async propose(): Promise<ProposedFinding[]> {
      suspects = runAudits(await state.findRequestLoop(pause));
      const groups = new Map<unknown, number>();
      return suspects.map(
        (
          { identity, cause = identity.audit + (identity.path ?? identity.element ?? identity.text), pixelTests = [] },
          index,
        ) => ({
          identity,
          group: groups.get(cause) ?? groups.set(cause, index).get(cause)!,
          pixelTests: pixelTests.map(({ box: { left, top, right, bottom }, isSeen }) => ({
            box: { left, top, right, bottom },
            isSeen,
          })),
        }),
      );
    },

    /** By a style sheet, so that the app sees no change to its elements. */
    hide(index: number, test: number): void {
      const { element, hides } = suspects[index]!.pixelTests![test]!;
      if (!element.isConnected) return;
      const [root, sheet] = [styleRootOf(element), new CSSStyleSheet()];
      const write = (style: string): void =>
        sheet.replaceSync(`${pathTo(element)} { transition: none !important; ${style} }`);
      write(HIDING[hides]);
      root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
      restore = () => {
        // The style is computed before transitions are allowed again, so that none starts.
        if (element.isConnected) write('');
        readStyle(element, 'opacity');
        root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
      };
    },

    restore(): void {
      restore?.();
      restore = undefined;
    },

    /** The entries that `known` lacks for the page as it is. */
    async listKnown(known: Known[]): Promise<KnownFinding[]> {
      const found = runAudits(await state.findRequestLoop(pause)).map(({ identity }) => identity);
      const circumstances = circumstancesOf({ ...emptySnapshot(), url: location.href }, []);
      return knownFindings(
        found,
        known.filter((entry) => entry.kind === 'finding'),
        circumstances,
      );
    },

    word: (index: number): Wording => word(suspects[index]!),
  };
}
