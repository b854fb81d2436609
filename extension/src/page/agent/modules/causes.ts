// Looks in the page for the cause of a failed step.
import type { PageState } from '../page-state.ts';
import { classToggles, togglesAround, unstyledToggles, whyNoClass } from '../causes/classes.ts';
import { nearestTo } from '../causes/nearest.ts';
import type { Sentence } from '../causes/sentence.ts';
import { type StyleQuestion, whyStyle } from '../causes/style.ts';
import { whyBlocked, whyHidden, whyNoText, whyShown } from '../causes/visibility.ts';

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

export const install = (state: PageState) => ({
  /** For `missing`, the element is the root and `selector` is what found nothing. */
  explain(element: Element, { topic, selector, since, now }: Question, all: Element[]): Sentence[] {
    const recent = classToggles(state.attributeChanges(since), now);
    switch (topic.about) {
      case 'missing':
        return nearestTo(selector);
      case 'hidden':
        return whyHidden(element, all, recent);
      case 'shown':
        return whyShown(all, recent);
      case 'blocked':
        return whyBlocked(element);
      case 'effect':
        return unstyledToggles(togglesAround(element, recent, { inside: true }));
      case 'text':
        return whyNoText(element, topic.text, all, recent);
      case 'class':
        return whyNoClass(element, topic.names, recent);
      case 'style':
        return whyStyle(element, topic, recent);
    }
  },
});
