// Answers, from the live page, the questions that claims ask about a snapshot's nodes.
import type { PageQuestions, Sturdiness } from '@witness/shared-schema/claims';
import type { NodeId } from '@witness/shared-schema/evidence';
import { showsFocus } from '../dom/focus-ring.ts';
import { isShownByHover } from '../dom/rules/interaction.ts';
import { tokensOf } from '../dom/rules/tokens.ts';
import { readStyle } from '../dom/style.ts';
import { isShown } from '../dom/visibility.ts';
import { type Located, locateGone, STABLE_COST } from '../selectors/locate.ts';
import { COST, ownQueries } from '../selectors/queries.ts';
import { resolveSelector } from '../selectors/resolve.ts';
import { idOf, nodeOf } from '../snapshot/live-snapshot.ts';
import type { Watched } from './gather.ts';
import { holdsOn } from './holds.ts';
import { steadyLayout } from './steady-layout.ts';
import { steadiness } from './steady-styles.ts';

const PLACING = ['left', 'top', 'width', 'height', 'flex-basis', 'transform', 'padding-top', 'padding-bottom'];
/** A part of a selector that says what its element is called. A page has one main heading. */
const NAMING_PART = /^(#|\w*\[|role=\w+\[|row=|text=|h1$|visible=|role=(main|dialog|alertdialog)(?= ))/;
const MOST_PARTS_SEARCHED = 40;

function sturdinessOf({ selector, cost }: Located): Sturdiness {
  if (cost >= COST.position) return 'position';
  // A new wrapper would take the place of a parent.
  if (cost > STABLE_COST || selector.includes(' >> ..')) return 'weak';
  const parts = selector.replace(/"(?:[^"\\]|\\.)*"/g, '""').split(' >> ');
  return cost < COST.className && parts.every((part, at) => NAMING_PART.test(at < parts.length - 1 ? `${part} ` : part))
    ? 'named'
    : 'stable';
}

export function liveQuestions(watched: Watched): PageQuestions {
  const { before, after, selectors } = watched;
  const elementOf = (id: NodeId): Element => after.elements.get(id) ?? before!.elements.get(id)!;
  return {
    target(id, withoutText) {
      const element = elementOf(id);
      // What a loop removed while the page was being read can't be named any more.
      if (!element.isConnected) return { target: { selector: element.localName }, sturdiness: 'position' };
      return {
        target: selectors.target(element, withoutText),
        sturdiness: sturdinessOf(selectors.best(element, withoutText)),
      };
    },
    namingCost: (id) => ownQueries(elementOf(id), selectors.unstable, false)[0]!.cost / COST.position,
    goneSelector: (id) => locateGone(elementOf(id), isShown, selectors)?.selector,
    finds: (selector) => resolveSelector(selector).filter(isShown).map(idOf),
    steadyStyles(id, pseudo, styles, isNew) {
      const element = elementOf(id);
      // An animation that goes on and on has no end to read.
      if (!after.unfinished.includes(id) && element.getAnimations().some(({ playState }) => playState === 'running'))
        return {};
      const isSteady = steadiness(watched, element, pseudo, isNew);
      const steady = Object.entries(styles).filter(([prop, value]) => isSteady(prop, value));
      return Object.fromEntries(steady.map(([prop]) => [prop, tokensOf(element, prop, pseudo)[0] ?? '']));
    },
    steadyLayout: (id, layout) => steadyLayout(watched, elementOf(id), layout),
    inlineStyles(id) {
      const { style } = elementOf(id) as HTMLElement;
      return Object.fromEntries(
        PLACING.map((prop) => [prop, style?.getPropertyValue(prop)]).filter(([, value]) => value),
      );
    },
    style: (id, prop, pseudo) => readStyle(elementOf(id), prop, pseudo),
    showsFocus: (id) => showsFocus(elementOf(id)),
    isSteadyDrawing: (id) => watched.isSteadyDrawing(elementOf(id)),
    hasHoverText: (id) =>
      [...elementOf(id).querySelectorAll('*')]
        .slice(0, MOST_PARTS_SEARCHED)
        .some((part) => !nodeOf(after, part) && part.textContent.trim() !== '' && isShownByHover(part)),
    holding(step) {
      const element =
        'selector' in step && step.selector
          ? resolveSelector(step.selector).find((match) => holdsOn(match, step))
          : undefined;
      return element && idOf(element);
    },
  };
}
