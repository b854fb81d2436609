// Place: the address, the title, and what a link within the page scrolled to. Kept: what a reload left as it was.
import { expectation, isHeading, urlPattern } from '../../evidence/index.ts';
import { type Candidate, type Scene, targetOf } from '../scene.ts';
import { MOST, NEXT, SCORE } from '../scores.ts';
import type { News } from '../text/news.ts';

export function placeClaims({ evidence, before, after, circumstances }: Scene, news: News): Candidate[] {
  const [earlier, { url, title }] = [before.snapshot, after.snapshot];
  if (evidence.isInFrame) return [];
  const claims: Candidate[] = [];
  if (!news.isFirstPage && url !== earlier.url && url !== `${earlier.url.split('#')[0]}#` && /^https?:/.test(url)) {
    claims.push({
      step: { action: 'expect_url', url: urlPattern(url, evidence.base, circumstances), reason: 'it leads there' },
      score: SCORE.address,
    });
  }
  if (title && title !== earlier.title) {
    const step = {
      action: 'expect_title' as const,
      ...expectation(title, circumstances),
      exact: true,
      reason: 'the tab is named so',
    };
    claims.push({ step, score: news.isOpened ? SCORE.titleOfNewPage : SCORE.title });
  }
  return claims;
}

/** The gesture scrolled a heading into view, as a link within the page does. */
export function scrolledClaims(scene: Scene): Candidate[] {
  const { changes, evidence } = scene;
  const isAimedAt = ({ attributes: { id } }: { attributes: Record<string, string> }): boolean =>
    id !== undefined && evidence.after.url.endsWith(`#${id}`);
  const node = [...changes.pairs.values()].find(
    ({ before, after }) => !before.isOnScreen && after.isOnScreen && (isHeading(after) || isAimedAt(after)),
  )?.after;
  const isByApp = changes.pairs.get(evidence.gesture.target ?? 0)?.before.isOnScreen ?? false;
  const target = node && isByApp ? targetOf(scene, node) : undefined;
  return target
    ? [
        {
          step: { action: 'expect_on_screen', ...target, reason: 'it is scrolled into view' },
          subject: node,
          score: SCORE.scrolled,
        },
      ]
    : [];
}

/** After a reload: the latest earlier checks that still hold, which show what the app has kept. */
export function keptClaims({ evidence, ask }: Scene): Candidate[] {
  const counts = new Map<string, number>();
  return (evidence.landing?.earlierChecks ?? [])
    .slice(-MOST.examined)
    .toReversed()
    .flatMap((step) => {
      if (!('selector' in step) || !step.selector || step.frame || step.tab || step.transient) return [];
      // These would hold on a page that had kept nothing.
      if (
        step.action === 'expect_hidden' ||
        ('value' in step && step.value === '') ||
        ('present' in step && step.present === false)
      )
        return [];
      const count = counts.get(step.action) ?? 0;
      const id = count < MOST.kept ? ask.holding(step) : undefined;
      if (id === undefined) return [];
      counts.set(step.action, count + 1);
      return {
        step: { ...step, timeout: undefined, reload: undefined, reason: 'it is kept after a reload' },
        subject: evidence.after.nodes[id],
        score: SCORE.kept - count * NEXT.kept,
      };
    });
}
