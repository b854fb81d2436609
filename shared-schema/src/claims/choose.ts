// From a gesture's evidence to its checks: each kind of claim puts candidates forward, and the best are kept.
import type { StepInput } from '../actions/table.ts';
import { descendantsOf, isDialog, isField, namesOf, type SnapshotNode, WATCHED } from '../evidence/index.ts';
import type { Evidence, PageQuestions } from './evidence.ts';
import { answerClaims, headingClaims } from './kinds/answer.ts';
import { awaitedClaims } from './kinds/awaited.ts';
import { countClaims } from './kinds/count.ts';
import { echoClaims } from './kinds/echo.ts';
import { focusClaims } from './kinds/focus.ts';
import { goneClaims } from './kinds/gone.ts';
import { membershipClaims } from './kinds/membership.ts';
import { keptClaims, placeClaims, scrolledClaims } from './kinds/place.ts';
import { layoutClaims, positionClaims } from './kinds/position.ts';
import { afterWaitClaims, shownClaims, stateClaims } from './kinds/state.ts';
import { mainTextClaims, valueClaims } from './kinds/values.ts';
import { lookClaims } from './look/changed-look.ts';
import { backdropClaims, newLookClaims } from './look/new-look.ts';
import { type Candidate, chainIn, isPointerMove, type Scene, sceneOf } from './scene.ts';
import { CHOICE, SCORE } from './scores.ts';
import { pathOf, type News, newsOf } from './text/news.ts';

/** The same for a check that is written again with another value. */
export function keyOf(step: StepInput): string {
  const { selector, pseudo, name, exact, text, pattern, styles, tolerance, items, without } = step as Record<
    string,
    unknown
  >;
  const isLayout = Object.keys(styles ?? {}).some((prop) => !(prop in WATCHED));
  const words =
    step.action === 'expect_text' ? !exact && (text ?? pattern) : ((items ?? without) as string[] | undefined)?.[0];
  return [step.action, selector, pseudo, name, styles && tolerance ? 'place' : isLayout && 'layout', words]
    .filter(Boolean)
    .join(' ');
}

/** The candidates to write, in the order in which they were put forward. */
function choose(candidates: Candidate[]): Candidate[] {
  const chosen = new Map<string, Candidate>();
  for (const candidate of candidates.toSorted((one, other) => other.score - one.score)) {
    const beyond = chosen.size - CHOICE.usual;
    const least =
      beyond >= 0 ? CHOICE.beyondUsual + beyond * CHOICE.rise : chosen.size < CHOICE.always ? 0 : CHOICE.leastScore;
    const key = keyOf(candidate.step);
    if (chosen.size < CHOICE.most && candidate.score >= least && !chosen.has(key)) chosen.set(key, candidate);
  }
  const kept = new Set(chosen.values());
  return candidates.filter((candidate) => kept.has(candidate));
}

/** Each block of text gets one claim, from the first kind here that takes it. */
function textClaims(scene: Scene, news: News): Candidate[] {
  const stated = [headingClaims, membershipClaims, echoClaims, valueClaims, mainTextClaims].flatMap((kind) =>
    kind(scene, news),
  );
  return [...stated, ...answerClaims(scene, news, stated.length === 0), ...countClaims(scene, news, stated)];
}

function claimsOfLoad(scene: Scene): Candidate[] {
  const { landing } = scene.evidence;
  if (!landing) return [];
  const news = newsOf(scene);
  const texts = landing.isRestored ? headingClaims(scene, news) : textClaims(scene, news);
  const place = placeClaims(scene, news).filter(({ score }) => texts.length === 0 || score > SCORE.titleOfNewPage);
  // A record that is opened in a form shows its values in fields.
  const fields =
    news.isRecord && !news.isFirstPage && !landing.isRestored
      ? stateClaims(scene).filter(({ step }) => step.action === 'expect_value')
      : [];
  return [...awaitedClaims(scene, news), ...place, ...texts, ...fields, ...keptClaims(scene)];
}

/** What a hover or a scroll does to the things that were there is decoration. What it brings is the point. */
function claimsOfPointerMove(whole: Scene): Candidate[] {
  const scene = { ...whole, changes: { ...whole.changes, gone: [], rearranged: [] } };
  const news = newsOf(scene);
  const texts = answerClaims(scene, news, true).slice(0, 2);
  // Such as a header that takes on a colour as the page scrolls.
  const pinned = [...scene.changes.pairs.values()].filter(({ after }) =>
    /^(fixed|sticky)$/.test(after.layout.position ?? ''),
  );
  const looks = scene.evidence.gesture.kind === 'hover' ? newLookClaims(scene) : lookClaims(scene, pinned);
  const drawings = stateClaims(scene).filter(({ step }) => step.action === 'expect_canvas');
  return [...(texts.length > 0 ? texts : shownClaims(scene)), ...looks.slice(0, 1), ...drawings];
}

function claimsOfGesture(scene: Scene): Candidate[] {
  const { changes } = scene;
  const news = newsOf(scene);
  const texts = textClaims(scene, news);
  const lists = texts.flatMap(({ step, subject }) => (step.action === 'expect_list' ? subject! : []));
  const claims = [
    ...placeClaims(scene, news).filter(({ score }) => texts.length === 0 || score > SCORE.titleOfNewPage),
    ...texts,
    ...goneClaims(scene, news, lists),
    ...stateClaims(scene, news.isRecord || pathOf(scene.before.snapshot.url) === pathOf(scene.after.snapshot.url)),
    // What was opened has a view, which holds its controls and its look.
    ...(news.isOpened && texts.length > 0 ? [] : [...shownClaims(scene), ...newLookClaims(scene)]),
    ...lookClaims(scene, changes.pairs.values()),
    ...[backdropClaims, layoutClaims, positionClaims, focusClaims].flatMap((kind) => kind(scene)),
  ];
  // An address with a fragment changes whether or not the link leads anywhere.
  const isAnchorLink = scene.after.snapshot.url !== scene.before.snapshot.url && scene.after.snapshot.url.includes('#');
  if (isAnchorLink) return [...claims, ...scrolledClaims(scene)];
  if (claims.some(({ score }) => score > SCORE.ariaState)) return claims;
  const scrolled = scrolledClaims(scene);
  const hasChanged = [...changes.appeared, ...changes.gone.map(({ node }) => node)].some(
    ({ box, isUnread }) => !isUnread && box.width * box.height > 1,
  );
  return scrolled.length === 0 && hasChanged
    ? [{ step: { action: 'expect_effect', reason: 'the page changes' }, score: SCORE.effect }]
    : scrolled;
}

const NOTICE_NAMES = /toast|notif|snack|flash/i;

/** The notices that came, which a timer that the gesture set is likely to take away. */
function toastsOf(scene: Scene): SnapshotNode[] {
  const isAnnounced = ({ role, attributes }: SnapshotNode): boolean =>
    role === 'alert' || role === 'status' || 'aria-live' in attributes;
  const isNotice = (node: SnapshotNode): boolean =>
    isAnnounced(node) || NOTICE_NAMES.test(namesOf(node)) || node.layout.position === 'fixed';
  return scene.changes.appeared.filter((root) => {
    const inside = descendantsOf(scene.after.snapshot, root);
    if (inside.some((node) => isDialog(node) || isField(node) || node.role === 'menu' || node.role === 'listbox'))
      return false;
    return (
      inside.some(({ role }) => role === 'alert' || role === 'status') ||
      chainIn(scene, root).slice(0, 3).some(isNotice)
    );
  });
}

/** `extras` are claims from outside the document, such as the clipboard. `live` answers what the evidence does not yet. */
export function chooseChecks(
  evidence: Evidence,
  live?: PageQuestions,
  extras: Candidate[] = [],
): { checks: Candidate[]; toasts: SnapshotNode[] } {
  const scene = sceneOf(evidence, live);
  if (!evidence.before) return { checks: choose(claimsOfLoad(scene)), toasts: [] };
  const seen = isPointerMove(evidence) ? claimsOfPointerMove(scene) : claimsOfGesture(scene);
  const effects = [...seen, ...extras.filter(({ score }) => score > 0 || seen.length === 0)];
  const chosen = choose(
    effects.length > 0 && !isPointerMove(evidence) ? [...effects, ...afterWaitClaims(scene)] : effects,
  );
  const toasts = evidence.hasLongTimer ? toastsOf(scene) : [];
  const isOnToast = ({ subject }: Candidate): boolean =>
    chainIn(scene, evidence.after.nodes[subject?.id ?? 0]).some((outer) => toasts.includes(outer));
  return {
    checks: chosen.map((check) => (isOnToast(check) ? { ...check, step: { ...check.step, transient: true } } : check)),
    toasts,
  };
}
