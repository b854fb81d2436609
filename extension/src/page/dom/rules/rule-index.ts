// Finds the rules that match an element without trying them all, for reading many elements in a row.
import { groupBy } from '@witness/shared-schema/views';
import { ruleMatches } from './cascade.ts';
import { type Rule, ruleListsOf, styleRootOf, type StyleRoot } from './sheets.ts';

interface SheetIndex {
  /** Each rule's place in the sheet, by a class, id or tag that whatever it matches must have; or else by ''. */
  byKey: Map<string, number[]>;
  bySelector: Map<string, Rule[]>;
}

const indexes = new WeakMap<Rule[], SheetIndex>();

function keyOf({ requiredClass, selector }: Rule): string {
  if (requiredClass !== undefined) return `.${requiredClass}`;
  const subject = selector.replace(/\([^()]*\)|\[[^\]]*\]/g, '');
  if (/[()\\]/.test(subject)) return '';
  return /^(#[\w-]+|[a-z][a-z\d-]*(?![\w|]))/.exec(subject.split(/[ >+~]/).at(-1)!)?.[0] ?? '';
}

function indexOf(rules: Rule[]): SheetIndex {
  if (!indexes.has(rules)) {
    const byKey = groupBy(rules.keys(), (at) => keyOf(rules[at]!));
    indexes.set(rules, { byKey, bySelector: groupBy(rules, ({ selector }) => selector) });
  }
  return indexes.get(rules)!;
}

/** The rules of a page at one moment. */
export class RuleIndex {
  readonly #lists = new Map<StyleRoot, Rule[][]>();

  #listsOf(root: StyleRoot): Rule[][] {
    if (!this.#lists.has(root)) this.#lists.set(root, ruleListsOf(root));
    return this.#lists.get(root)!;
  }

  /** In source order, those of its pseudo-elements included. */
  matching(element: Element, isWanted: (rule: Rule) => boolean): Rule[] {
    const keys = ['', element.localName, `#${element.id}`, ...Array.from(element.classList, (name) => `.${name}`)];
    return this.#listsOf(styleRootOf(element)).flatMap((rules) => {
      const { byKey } = indexOf(rules);
      return keys
        .flatMap((key) => byKey.get(key) ?? [])
        .filter((at) => isWanted(rules[at]!) && ruleMatches(element, rules[at]!))
        .sort((one, other) => one - other)
        .map((at) => rules[at]!);
    });
  }

  withSelector(selector: string, roots: StyleRoot[]): Rule[] {
    return roots.flatMap((root) =>
      this.#listsOf(root).flatMap((rules) => indexOf(rules).bySelector.get(selector) ?? []),
    );
  }
}
