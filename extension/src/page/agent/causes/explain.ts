import type { Watch } from '../page-state.ts';
import { togglesAround, unstyledToggles, whyNoClass } from './classes.ts';
import { nearestTo } from './nearest.ts';
import type { Sentence } from './sentence.ts';
import { type StyleQuestion, whyStyle } from './style.ts';
import { whyBlocked, whyHidden, whyNoText, whyShown } from './visibility.ts';

/** What a failure is about, which decides where its cause is looked for. */
export type Topic =
  | { about: 'missing' | 'hidden' | 'shown' | 'blocked' | 'effect' }
  | { about: 'text'; text: string }
  | { about: 'class'; names: string[] }
  | ({ about: 'style' } & StyleQuestion);

export interface Question {
  topic: Topic;
  selector: string;
  /** By the page's clock. Classes that were toggled earlier have nothing to do with the failure. */
  since: number;
  /** The moment, by the page's clock, that the answer counts back from. */
  now: number;
}

function recent(watch: Watch, since: number, now: number): Watch {
  const { changes } = watch.classChanges();
  return { ...watch, classChanges: () => ({ changes: changes.filter(({ at }) => at >= since), now }) };
}

export const explainOperations = (whole: Watch) => ({
  /** For `missing`, the element is the root and `selector` is what found nothing. */
  explain(element: Element, { topic, selector, since, now }: Question, all: Element[]): Sentence[] {
    const watch = recent(whole, since, now);
    switch (topic.about) {
      case 'missing':
        return nearestTo(selector);
      case 'hidden':
        return whyHidden(element, all, watch);
      case 'shown':
        return whyShown(all, watch);
      case 'blocked':
        return whyBlocked(element);
      case 'effect':
        return unstyledToggles(togglesAround(element, watch, { inside: true }));
      case 'text':
        return whyNoText(element, topic.text, all, watch);
      case 'class':
        return whyNoClass(element, topic.names, watch);
      case 'style':
        return whyStyle(element, topic, watch);
    }
  },
});
