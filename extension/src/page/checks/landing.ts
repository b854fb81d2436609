import { digest } from '../dom/style.ts';
import { blocksOf, prominence } from './regions.ts';
import type { Candidate, Scene } from './scene.ts';
import { ownTextOf as ownTextOfNode } from '@witness/shared-schema/evidence';
import type { LiveSnapshot } from '../snapshot/live-snapshot.ts';
import { subtreeOf } from './element-view.ts';
import { addressChecks } from './state-checks.ts';
import { regionCheck } from './text-checks.ts';
import { ownTextOf } from './texts.ts';

const MOST_NEWS = 2;
const MOST_KNOWN_TEXTS = 1000;

export interface Landing {
  /** Opened by its address: there is no gesture to have had an effect, and no page before. */
  isFirstPage: boolean;
  knownTexts: string[];
  /** Brought back as it was left, by the back-forward cache. A replay loads it anew, without that state. */
  isRestored?: boolean;
}

/** Digests of a page's texts, by which the next page can tell what is new on it. */
export function textDigests({ nodes }: LiveSnapshot): string[] {
  const texts = Object.values(nodes).map(ownTextOfNode).filter(Boolean);
  return [...new Set(texts)].slice(0, MOST_KNOWN_TEXTS).map(digest);
}

/** A few modest checks on a page that has just loaded: its address, title and heading, and what is new on it. */
export function landingChecks(scene: Scene, { isFirstPage, knownTexts, isRestored }: Landing): Candidate[] {
  const { after, textAfter } = scene;
  const shown = [...subtreeOf(after, document.documentElement)].map(([element]) => element);
  const heading = ['h1', 'h2'].flatMap((tag) =>
    shown.filter((element) => element.localName === tag && textAfter.runsOf(element).length > 0),
  )[0];
  const address = addressChecks(scene).filter(({ step }) => !(isFirstPage && step.action === 'expect_url'));
  const headline = heading ? regionCheck(scene, heading, 9) : [];
  if (isFirstPage || isRestored) return [...address, ...headline];

  const known = new Set(knownTexts);
  const isNews = (element: Element): boolean => {
    const text = ownTextOf(after, element);
    return text !== '' && !known.has(digest(text)) && element !== heading && !heading?.contains(element);
  };
  const news = shown
    .filter(isNews)
    .flatMap((element) => blocksOf(scene, element))
    .slice(0, 100)
    .map((block) => ({ block, points: prominence(scene, block) - (block.closest('a, button, label') ? 1 : 0) }))
    .toSorted((one, other) => other.points - one.points)
    .slice(0, MOST_NEWS)
    .flatMap(({ block }, at) => regionCheck(scene, block, 8 - at));
  return [...address, ...headline, ...news];
}
