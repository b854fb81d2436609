// Marks the styles in a snapshot that come from the pointer, the focus or an animation, and so say nothing of the app's state.
import { descendantsOf, PSEUDO_ELEMENTS, type SnapshotNode } from '@witness/shared-schema/evidence';
import { matchingRules, rankRules } from '../dom/rules/cascade.ts';
import { isInteractive } from '../dom/rules/interaction.ts';
import { ruleListsOf } from '../dom/rules/sheets.ts';
import { type LiveSnapshot, nodeOf } from './live-snapshot.ts';

const INHERITED = /^(color|font-|text-(align|transform)|fill|stroke|--)/;

const watchedOf = (node: SnapshotNode): string[] =>
  Object.keys({ ...node.styles, ...node.pseudo['::before'], ...node.pseudo['::after'] });

/** The watched properties whose values may follow from this one's. */
function dependentsOf(prop: string, node: SnapshotNode): string[] {
  const all = watchedOf(node);
  if (prop.startsWith('--')) return all;
  const follows = prop === 'color' ? /^(border-.*-color|fill|stroke)$/ : prop.startsWith('border-') ? /^border-/ : /$^/;
  return [prop, ...all.filter((other) => follows.test(other))];
}

function mark(node: SnapshotNode, rule: string, props: string[], pseudo?: string): void {
  const ofRule = ((node.interactiveStyles ??= {})[rule] ??= []);
  ofRule.push(...props.map((prop) => (pseudo ? `${pseudo} ${prop}` : prop)));
}

export function markAnimated(snapshot: LiveSnapshot): void {
  for (const { playState, effect } of [document, ...snapshot.shadowRoots].flatMap((root) => root.getAnimations())) {
    const node = playState === 'running' && nodeOf(snapshot, (effect as KeyframeEffect | null)?.target ?? undefined);
    if (node) node.isAnimated = true;
  }
}

export function markHoverAndFocusStyles(snapshot: LiveSnapshot): void {
  for (const root of [document, ...snapshot.shadowRoots]) {
    for (const { selector, style, pseudo } of ruleListsOf(root).flat().filter(isInteractive)) {
      // `:is()` forgives another browser's prefixes.
      for (const element of root.querySelectorAll(`:is(${selector})`)) {
        const node = nodeOf(snapshot, element);
        if (!node) continue;
        const matching = matchingRules(element, pseudo);
        const key = selector + (pseudo ?? '');
        for (const prop of style) {
          const isInherited = !pseudo && INHERITED.test(prop);
          const isWinner = rankRules(matching, prop).slice(0, 1).some(isInteractive);
          // A pseudo-element that the rule creates, such as a focus ring, has all its styles from that rule.
          if (pseudo && prop === 'content' && isWinner) mark(node, key, watchedOf(node), pseudo);
          for (const reached of isInherited ? descendantsOf(snapshot, node) : [node]) {
            for (const layer of isInherited ? [undefined, ...PSEUDO_ELEMENTS] : [pseudo]) {
              mark(reached, key, isWinner ? dependentsOf(prop, reached) : [], layer);
            }
          }
        }
      }
    }
  }
}
