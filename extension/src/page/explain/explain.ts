import type { Watch } from '../replay/watch.ts';
import { togglesAround, unstyledToggles, whyNoClass } from './classes.ts';
import { nearestTo } from './nearest.ts';
import type { Sentence } from './sentence.ts';
import { type StyleQuestion, whyStyle } from './style.ts';
import { whyBlocked, whyHidden, whyNoText, whyShown } from './unseen.ts';

/** What a failure is about, which decides where its cause is looked for. */
export type Topic =
  | { about: 'missing' | 'hidden' | 'shown' | 'blocked' | 'effect' }
  | { about: 'text'; text: string }
  | { about: 'class'; names: string[] }
  | ({ about: 'style' } & StyleQuestion);

export const explainOperations = (watch: Watch) => ({
  /** For `missing`, the element is the root and `selector` is what found nothing. */
  explain(element: Element, { topic, selector }: { topic: Topic; selector: string }, all: Element[]): Sentence[] {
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
