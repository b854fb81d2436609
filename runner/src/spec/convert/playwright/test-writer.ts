// Collects the lines of one exported test.
import { isTotpVariable } from '@witness/shared-schema/secrets';
import type { ActionName, Spec, Step } from '@witness/shared-schema';
import { Code, js } from './literals.ts';
import { allMatches, firstMatch, inFrames } from './locators.ts';
import type { SupportName } from './support-code.ts';

/** Playwright Test has nothing that would give a step the same meaning. */
export class Refusal extends Error {}

export type Translator<Name extends ActionName> = (step: Step<Name>, test: TestWriter) => Code | Code[];
export type Translators<Names extends ActionName> = { [Name in Names]: Translator<Name> };

interface Aimed {
  selector?: string;
  frame?: string[];
  tab?: number;
}

/** One test while it is being written. */
export class TestWriter {
  readonly spec: Spec;
  readonly lines: Code[] = [];
  readonly support = new Set<SupportName>();
  /** What stands at the top of the test, such as listeners, by name. */
  readonly preparations = new Map<string, Code[]>();
  /** By `capture_style`'s `var`. */
  readonly captured = new Map<string, Code>();
  /** The step that is being written, and where its meaning will differ. */
  index = 0;
  caveats: string[] = [];
  readonly #counts = new Map<string, number>();
  readonly #tabs = new Set([0]);
  #gestureAt = 0;

  constructor(spec: Spec) {
    this.spec = spec;
  }

  use(name: SupportName): Code {
    this.support.add(name);
    return new Code(name);
  }

  prepare(name: string, ...lines: Code[]): Code {
    this.preparations.set(name, lines);
    return new Code(name);
  }

  variable(stem: string): Code {
    const count = (this.#counts.get(stem) ?? 0) + 1;
    this.#counts.set(stem, count);
    return new Code(count > 1 ? `${stem}${count}` : stem);
  }

  /** The next lines are a gesture's. */
  markGesture(): void {
    this.#gestureAt = this.lines.length;
  }

  /** For what must be listening before the last gesture is made. */
  beforeGesture(line: Code): void {
    this.lines.splice(this.#gestureAt++, 0, line);
  }

  page({ tab = 0 }: Aimed, { mayOpen = false } = {}): Code {
    const page = new Code(tab === 0 ? 'page' : `tab${tab}`);
    if (this.#tabs.has(tab)) return page;
    this.#tabs.add(tab);
    this.prepare('tabs', js`const tabs = [page];`, js`context.on('page', (opened) => tabs.push(opened));`);
    if (mayOpen) this.lines.push(js`const ${page} = tabs[${tab}] ?? (await context.newPage());`);
    else
      this.lines.push(
        js`await expect.poll(() => tabs.length).toBeGreaterThan(${tab});`,
        js`const ${page} = tabs[${tab}];`,
      );
    return page;
  }

  first(step: Aimed, selector = step.selector ?? 'body'): Code {
    return firstMatch(inFrames(this.page(step), step.frame), selector);
  }

  all(step: Aimed, selector = step.selector ?? 'body'): Code {
    return allMatches(inFrames(this.page(step), step.frame), selector);
  }

  textOf({ text, env }: { text?: string | number; env?: string }): Code | string {
    if (env && isTotpVariable(env)) throw new Refusal("Playwright can't make one-time codes.");
    return env ? js`${this.use('secret')}(${env})` : String(text);
  }

  /** Before a check of an absence, which would otherwise hold just because the app has not answered yet. */
  settled(): Code[] {
    const { lines } = this;
    const wait = js`await ${this.prepare('settled', js`const settled = await ${this.use('followWork')}(context);`)}();`;
    return lines.slice(this.#gestureAt).some(({ source }) => source === wait.source) ? [] : [wait];
  }
}
