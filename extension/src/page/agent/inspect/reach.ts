// Finds whether the pointer can reach a control, and what covers it if not.
import type { Point } from '@witness/shared-schema';
import { selectorFor } from '../../selectors/locate.ts';
import { nameOf } from '../../selectors/search.ts';
import { isDisabled } from '../../dom/state.ts';
import { holds, ancestry } from '../../dom/tree.ts';
import { isShown } from '../../dom/visibility.ts';
import { fieldOf, findControls } from './controls.ts';

/** `excuse` says why a person wouldn't expect to use the control now. With neither it nor `cover`, it can be used. */
export interface Reach {
  excuse?: string;
  /** It could be used if what is in front were sent away. */
  isBehind?: true;
  /** It takes no pointer, which is as often a way to disable a control as a bug. */
  isDeaf?: true;
  cover?: { selector: string; traits: string };
  /** A part that is free, when the middle isn't. */
  position?: Point;
}

/** As shares of the control's width and height; the middle first. */
const AIMS = [0.5, 0.15, 0.85].flatMap((y) => [0.5, 0.1, 0.9].map((x) => ({ x, y })));
const MOST_PARTS = 4;
const MODAL = 'dialog:modal, [aria-modal=true]';
const LAYER = 'dialog, [popover], [role$=dialog], [role=menu], [role=listbox], [role=tooltip], [aria-busy=true]';
export const DISMISSES = /accept|agree|allow|close|dismiss|got it|^ok|continue|start|play|skip|cancel|^[×✕✖x]$/i;
/** How many levels above a field its own decoration, such as a placeholder, may branch off. */
const WIDGET_DEPTH = 3;

export const openModal = (): Element | undefined => [...document.querySelectorAll(MODAL)].findLast(isShown);

function elementAt(x: number, y: number): Element | null {
  let hit = document.elementFromPoint(x, y);
  for (let inner; (inner = hit?.shadowRoot?.elementFromPoint(x, y)) && inner !== hit;) hit = inner;
  return hit;
}

/** Whether the cover is meant: a dialog, a menu, a banner that can be sent away, or a part of the same widget. */
function isMeant(control: Element, hit: Element, cover: Element): boolean {
  if (ancestry(hit).some((outer) => outer.matches(LAYER) && !holds(outer, control) && isShown(outer))) return true;
  const isField = fieldOf(control).matches('input, select, textarea, [contenteditable]');
  const { width, height } = cover.getBoundingClientRect();
  const isScreen = width >= innerWidth * 0.9 && height >= innerHeight * 0.9;
  const widget = ancestry(control).slice(1, WIDGET_DEPTH + 1);
  if (isField && !isScreen && widget.some((outer) => !outer.matches('body, html') && holds(outer, hit))) return true;
  const offered = findControls(cover).filter((each) => each !== cover);
  if (offered.some((each) => isScreen || DISMISSES.test(nameOf(each)))) return true;
  // A backdrop's panel is often its sibling.
  const middle = ancestry(elementAt(innerWidth / 2, innerHeight / 2));
  const isPanel = (outer: Element): boolean => getComputedStyle(outer).position === 'fixed' && !holds(outer, control);
  return isScreen && !middle.includes(cover) && middle.some(isPanel);
}

/** Scrolls to a control, and says whether the pointer can get at it. */
export function reachOf(control: Element): Reach {
  if (isDisabled(fieldOf(control))) return { excuse: 'It is disabled.' };
  if (control.closest('[inert]')) return { excuse: 'It is inert.' };
  if (getComputedStyle(control).pointerEvents === 'none') {
    return { excuse: 'It is not disabled, but has pointer-events: none.', isDeaf: true };
  }
  control.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  const box = control.getClientRects()[0] ?? control.getBoundingClientRect();
  const aims = AIMS.map(({ x, y }) => ({ x: Math.round(box.width * x), y: Math.round(box.height * y) }));
  // An inline link's own box may lie beside the floated picture and the padded words that a person aims at.
  for (const part of [...control.children].slice(0, MOST_PARTS)) {
    const { x, y, width, height } = part.getBoundingClientRect();
    aims.push({ x: Math.round(x + width / 2 - box.x), y: Math.round(y + height / 2 - box.y) });
  }
  const hits = aims.map(({ x, y }) => elementAt(box.x + x, box.y + y));
  const free = hits.findIndex((hit) => hit && holds(control, hit));
  if (free >= 0) return free === 0 ? {} : { position: aims[free] };

  const hit = hits.find((each) => each && !holds(each, control));
  if (!hit) return { excuse: 'It is out of view.' };
  const apart = ancestry(hit).filter((outer) => !holds(outer, control));
  const cover = apart.findLast((outer) => getComputedStyle(outer).position !== 'static') ?? hit;
  const isSetAside = ancestry(control).some((outer) => outer.matches('[aria-hidden=true]'));
  if (isSetAside || isMeant(control, hit, cover))
    return { excuse: 'It lies behind something that is open.', isBehind: true };
  const { position, zIndex, opacity } = getComputedStyle(cover);
  const traits = [`position: ${position}`, zIndex !== 'auto' && `z-index: ${zIndex}`, opacity === '0' && 'opacity: 0'];
  return { cover: { selector: selectorFor(cover), traits: traits.filter(Boolean).join(', ') } };
}
