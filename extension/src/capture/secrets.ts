import { isTag } from '../page/dom/tree.ts';
import { secretFinder } from '../recording/scrub.ts';

const SECRET_KINDS: [autocomplete: RegExp, name: string][] = [
  [/new-password/, 'NEW_PASSWORD'],
  [/password/, 'PASSWORD'],
  [/one-time-code/, 'CODE'],
  [/cc-csc/, 'CARD_CSC'],
  [/cc-exp/, 'CARD_EXPIRY'],
  [/cc-(\w+-)?name/, 'CARD_NAME'],
  [/\bcc-/, 'CARD'],
];

const kindOf = (field: Element): string | undefined =>
  SECRET_KINDS.find(([autocomplete]) =>
    autocomplete.test(field.getAttribute('autocomplete')?.toLowerCase() ?? ''),
  )?.[1];

const identitiesOf = (field: Element): string[] => ['name', 'id'].flatMap((name) => field.getAttribute(name) || []);

/** Knows which fields are secret, and what was in them, so that it can be kept out of everything that is reported. */
export class Secrets {
  /** Variables that earlier pages have taken. */
  takenNames: string[] = [];
  readonly #fields = new Set<Element>();
  /** A "show password" button may replace its field with a plain one of the same name. */
  readonly #identities = new Set<string>();
  /** By gesture. */
  readonly #entered = new Map<number, { name: string; value: string }>();
  readonly #observer = new MutationObserver((records) => this.#noteRevealed(records));
  #found: { values: string; finder: RegExp | undefined } | undefined;

  constructor() {
    this.#observer.observe(document, { subtree: true, attributeFilter: ['type'], attributeOldValue: true });
  }

  #noteRevealed(records: MutationRecord[]): void {
    for (const { target, oldValue } of records)
      if (oldValue?.toLowerCase() === 'password') this.#add(target as Element);
  }

  #add(field: Element): void {
    this.#fields.add(field);
    for (const identity of identitiesOf(field)) this.#identities.add(identity);
  }

  isSecret = (field: Element): boolean => {
    if (!field.matches('input, textarea, select')) return false;
    this.#noteRevealed(this.#observer.takeRecords());
    const isMasked =
      (isTag(field, 'input') && field.type === 'password') ||
      /disc|circle|square/.test(getComputedStyle(field).getPropertyValue('-webkit-text-security'));
    if (isMasked || kindOf(field) || identitiesOf(field).some((identity) => this.#identities.has(identity)))
      this.#add(field);
    return this.#fields.has(field);
  };

  /** The variable for what a gesture entered. The same value again, as in "repeat password", gets the same one. */
  variableFor(gesture: number, field: Element | undefined, value: string): string {
    const others = [...this.#entered].flatMap(([id, entered]) => (id === gesture ? [] : entered));
    const stem = `WITNESS_${(field && kindOf(field)) ?? 'PASSWORD'}`;
    let name = others.find((other) => other.value === value)?.name;
    for (let count = 1; !name; count++) {
      const candidate = count === 1 ? stem : `${stem}_${count}`;
      if (!this.takenNames.includes(candidate) && others.every((other) => other.name !== candidate)) name = candidate;
    }
    this.#entered.set(gesture, { name, value });
    return name;
  }

  /** Also finds what the browser filled in by itself. */
  get finder(): RegExp | undefined {
    const held = [...this.#fields].map((field) => (field as HTMLInputElement).value);
    const values = [...held, ...[...this.#entered.values()].map(({ value }) => value)];
    if (this.#found?.values !== values.join('\n'))
      this.#found = { values: values.join('\n'), finder: secretFinder(values) };
    return this.#found.finder;
  }

  holdsSecret = (text: string): boolean => text.search(this.finder ?? /$^/) >= 0 && text !== '';

  stop(): void {
    this.#observer.disconnect();
  }
}
