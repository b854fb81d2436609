// Runs the recorder's watcher during a replay, to learn which checks a gesture would get.
import type { EffectWarning, GestureInfo } from '@witness/extension/page';
import { orderFields, type StepInput, enteredIn } from '@witness/shared-schema';
import type { BrowserContext, Frame, Locator, Page } from 'playwright-core';
import { NoVerdict } from '../../support/errors.ts';
import { moduleScript, pageModule, selectorsToFrame } from '../page-agent.ts';
import { ignoreIfPageGone } from '../page-gone.ts';

export interface Effects {
  /** What the recorder would write after the gesture, with `frame` and `tab` filled in. */
  checks: StepInput[];
  /** That nothing could be seen to change, or that a class was toggled which no rule mentions. */
  warnings: EffectWarning[];
}

function gestureKindOf(step: StepInput): GestureInfo['kind'] {
  if (step.action === 'hover' || step.action === 'scroll') return step.action;
  if (step.action === 'press') return step.key.endsWith('Tab') ? 'tab' : 'key';
  return /^(click|dblclick|drag|wheel|check|tap|swipe)$/.test(step.action) ? 'pointer' : 'typing';
}

/** The recorder's own effect watcher, in every frame of a context, for gestures that the runner makes. */
export class EffectObserver {
  readonly #tabs: Page[] = [];
  readonly #used = new WeakSet<Frame>();
  #gesture: GestureInfo;

  private constructor(base: string) {
    this.#gesture = {
      id: 0,
      kind: 'load',
      base: base.replace(/\/$/, ''),
      typed: [],
      isFirstPage: true,
    };
  }

  /** Call it before the context's first page opens. URLs under `base` are written relative to it. */
  static async attach(context: BrowserContext, base = ''): Promise<EffectObserver> {
    const observer = new EffectObserver(base);
    context.on('page', (page) => observer.#tabs.push(page));
    await context.addInitScript(moduleScript('observer'));
    return observer;
  }

  /** Another site's frame changes by itself, unless a step has used it. */
  #frames(): Frame[] {
    const origin = URL.parse(this.#gesture.base)?.origin;
    const isApp = (frame: Frame): boolean =>
      !frame.parentFrame() ||
      this.#used.has(frame) ||
      !frame.url().startsWith('http') ||
      URL.parse(frame.url())?.origin === origin;
    return this.#tabs.flatMap((page) => (page.isClosed() ? [] : page.frames().filter(isApp)));
  }

  /** Call it on a settled page, just before the gesture. */
  async begin(step: StepInput, target?: Locator): Promise<void> {
    const selector = 'selector' in step ? step.selector : undefined;
    const typed = [this.#gesture.typed, enteredIn(step) ?? []].flat();
    const gesture = {
      ...this.#gesture,
      id: Date.now(),
      kind: gestureKindOf(step),
      key: step.action === 'press' ? step.key : undefined,
      isDrag: step.action === 'drag',
      selector,
      typed,
      isFirstPage: step.action === 'goto',
    };
    const element = target && (await target.count()) > 0 ? await target.first().elementHandle() : undefined;
    const owner = await element?.ownerFrame();
    if (owner) this.#used.add(owner);
    const departures = await Promise.all(
      this.#frames().map((frame) =>
        pageModule(frame, 'observer')
          .begin(gesture, frame === owner ? (element ?? undefined) : undefined)
          .catch(ignoreIfPageGone),
      ),
    );
    this.#gesture = { ...gesture, from: departures.find(Boolean) };
  }

  /** Call it when the page has settled after the gesture. */
  async finish(): Promise<Effects> {
    const effects: Effects = { checks: [], warnings: [] };
    for (const frame of this.#frames()) {
      const read = async (): Promise<void> => {
        const report = await pageModule(frame, 'observer').finish(this.#gesture);
        const path = report?.checks.length ? await selectorsToFrame(frame) : [];
        const tab = this.#tabs.indexOf(frame.page()) || undefined;
        for (const { step } of report?.checks ?? []) {
          effects.checks.push(orderFields({ ...step, tab, ...(path.length > 0 && { frame: path }) }));
        }
        effects.warnings.push(...(report?.warnings ?? []));
      };
      await read().catch(ignoreIfPageGone);
      const failure = await pageModule(frame, 'observer').failure().catch(ignoreIfPageGone);
      if (failure)
        throw new NoVerdict(
          `Witness had an error while watching ${frame.url()}, so it can't tell what changed (${failure}).`,
        );
    }
    const isAboutNothing = ({ offer }: EffectWarning): boolean => offer !== undefined;
    const warnings = effects.warnings.filter((warning) => effects.checks.length === 0 || !isAboutNothing(warning));
    return {
      checks: effects.checks.toSorted((one, other) => Number(other.transient ?? 0) - Number(one.transient ?? 0)),
      warnings: warnings
        .toSorted((one, other) => Number(other.kind === 'unstyled-class') - Number(one.kind === 'unstyled-class'))
        .slice(0, 1),
    };
  }
}
