// Follows which fields of a document are secret and what was entered in them, to keep it out of all that is reported.
import { holdsSecret, isAccountName, type Mask } from '@witness/shared-schema/secrets';
import { namesOfField, secretKindOfField } from '../page/dom/secret-fields.ts';
import type { PageReport } from '../recording/messages.ts';
import { maskFor, SECRET_MARK } from '../recording/scrub.ts';

const identitiesOf = (field: Element): string[] => ['name', 'id'].flatMap((name) => field.getAttribute(name) || []);

/** What is filled in before a password in its form: a field that is named as an account's, or else the only one. */
function accountFor(field: Element): string | undefined {
  const root = field.closest('form') ?? (field.getRootNode() as ParentNode);
  const inputs = [...root.querySelectorAll('input')];
  const filled = inputs
    .slice(0, inputs.indexOf(field as HTMLInputElement))
    .filter((input) => /^(text|email)$/.test(input.type) && input.value !== '' && !secretKindOfField(input));
  const named = filled.findLast((input) =>
    [input.type, input.autocomplete, ...namesOfField(input)].some(isAccountName),
  );
  return (named ?? (filled.length === 1 && field.closest('form') ? filled[0] : undefined))?.value;
}

export class Secrets {
  /** What was entered on earlier pages. */
  earlier: string[] = [];
  readonly #send: (report: PageReport) => void;
  readonly #fields = new Set<Element>();
  /** A "show password" button may replace its field with a plain one of the same name. */
  readonly #identities = new Set<string>();
  /** By gesture. */
  readonly #entered = new Map<number, string>();
  readonly #observer = new MutationObserver((records) => this.#noteRevealed(records));
  #masks: { values: string; wildcard: Mask; mark: Mask } | undefined;

  constructor(send: (report: PageReport) => void = () => {}) {
    this.#send = send;
    this.#observer.observe(document, { subtree: true, attributeFilter: ['type'], attributeOldValue: true });
  }

  #noteRevealed(records: MutationRecord[]): void {
    for (const { target, oldValue } of records) if (oldValue?.toLowerCase() === 'password') this.add(target as Element);
  }

  add(field: Element): void {
    this.#fields.add(field);
    for (const identity of identitiesOf(field)) this.#identities.add(identity);
  }

  isSecret = (field: Element): boolean => {
    if (!field.matches('input, textarea, select')) return false;
    this.#noteRevealed(this.#observer.takeRecords());
    if (this.#fields.has(field)) return true;
    const isDotted = /disc|circle|square/.test(getComputedStyle(field).getPropertyValue('-webkit-text-security'));
    if (isDotted || secretKindOfField(field) || identitiesOf(field).some((identity) => this.#identities.has(identity)))
      this.add(field);
    return this.#fields.has(field);
  };

  /** Tells the worker what a gesture entered. Gives the step's `env`, which the worker replaces with a variable. */
  variableFor(gesture: number, field: Element | undefined, value: string, kind = 'PASSWORD'): string {
    const id = `gesture ${gesture}`;
    const secret = { kind: (field && secretKindOfField(field)) ?? kind, value, account: field && accountFor(field) };
    this.#entered.set(gesture, value);
    this.#send({ type: 'secret', id, secret });
    return id;
  }

  /** These also find what the browser filled in by itself. */
  get masks(): { wildcard: Mask; mark: Mask } {
    const held = [...this.#fields].map((field) => (field as HTMLInputElement).value);
    const all = [...this.earlier, ...held, ...this.#entered.values()];
    const values = all.join('\n');
    if (this.#masks?.values !== values)
      this.#masks = { values, wildcard: maskFor(all), mark: maskFor(all, SECRET_MARK) };
    return this.#masks;
  }

  holdsSecret = (text: string): boolean => holdsSecret(text, this.masks.wildcard);

  stop(): void {
    this.#observer.disconnect();
  }
}
