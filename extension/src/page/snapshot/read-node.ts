// Reads what a snapshot keeps of one element, apart from its place in the tree.
import { digest, MASKED, PSEUDO_ELEMENTS, type SnapshotNode } from '@witness/shared-schema/evidence';
import { getAriaRole } from 'ivya/utils';
import { canvasFingerprint } from '../dom/canvas.ts';
import { isShownByHover } from '../dom/rules/interaction.ts';
import { checkedOf, valueOf } from '../dom/state.ts';
import { breaksText } from '../dom/text.ts';
import { isTag } from '../dom/tree.ts';
import type { Visibility } from '../dom/visibility.ts';
import { nameOf } from '../selectors/search.ts';
import { readLayout } from './layout.ts';
import { readPlace, readPseudoStyles, readStyles } from './styles.ts';

/** A switch's knob is no larger than this. */
const LARGEST_KNOB_PX = 48;
const LONGEST_ATTRIBUTE = 300;
const STATE_ATTRIBUTES = /^(aria-(selected|pressed|expanded|invalid|valuenow)|src|type|href)$/;
/** React copies a field's value, even a password, into its attribute. */
const SKIPPED_ATTRIBUTES = /^(style|value|d|points|on.+)$/;

function statesOf(element: Element, isSecret: (field: Element) => boolean): Record<string, string> {
  const states: Record<string, string> = {};
  const hasVisibleControl = isTag(element, 'label') && element.control?.checkVisibility({ opacityProperty: true });
  const checked = hasVisibleControl ? undefined : checkedOf(element);
  const value = element.matches(
    '[type=checkbox], [type=radio], [type=submit], [type=reset], [type=button], [type=file]',
  )
    ? undefined
    : valueOf(element);
  if (checked !== undefined) states.checked = String(checked);
  if (value !== undefined) states.value = isSecret(element) && value ? MASKED : value;
  if (element.matches(':disabled, [aria-disabled=true]')) states.disabled = 'true';
  if (isTag(element, 'canvas')) states.canvas = canvasFingerprint(element) ?? '';
  return states;
}

/** Working out a name is slow, so it is done only where the element's text is not its name. */
function nameIfNotText(element: Element, role: string | undefined): string | undefined {
  const isLabelled = element.matches('[aria-label], [aria-labelledby], input, select, textarea, img');
  const isIconOnly = (role === 'button' || role === 'link') && element.textContent.trim() === '';
  return ((isLabelled || isIconOnly) && nameOf(element)) || undefined;
}

export function readNode(
  element: Element,
  { rect, style }: Visibility,
  isSecret: (field: Element) => boolean,
): Omit<SnapshotNode, 'id' | 'parent' | 'parts' | 'box' | 'isOnScreen'> {
  const isSvg = 'ownerSVGElement' in element;
  const isKnob = !isSvg && Math.max(rect.width, rect.height) <= LARGEST_KNOB_PX;
  const role = getAriaRole(element) ?? undefined;
  const states = statesOf(element, isSecret);
  const attributes: Record<string, string> = {};
  for (const name of element.getAttributeNames()) {
    const value = element.getAttribute(name) ?? '';
    if (STATE_ATTRIBUTES.test(name)) states[name] = value;
    if (!SKIPPED_ATTRIBUTES.test(name)) attributes[name] = value.slice(0, LONGEST_ATTRIBUTE);
  }
  const outline = isSvg ? (element.getAttribute('d') ?? element.getAttribute('points')) : null;
  const isPane = style.overflowY !== 'visible' && element !== document.scrollingElement;
  const [x, y] = isPane ? [element.scrollLeft, element.scrollTop] : [0, 0];
  return {
    tag: element.localName,
    role,
    name: nameIfNotText(element, role),
    attributes,
    breaksText: breaksText(element, style.display),
    scroll: x || y ? { x, y } : undefined,
    isHoverOnly: isShownByHover(element),
    styles: Object.assign(readStyles(style, isSvg), isKnob ? readPlace(style) : undefined),
    layout: isSvg ? {} : readLayout(element, style),
    pseudo: isSvg
      ? {}
      : Object.fromEntries(PSEUDO_ELEMENTS.map((pseudo) => [pseudo, readPseudoStyles(element, pseudo)])),
    states,
    shape: outline ? digest(outline) : undefined,
  };
}
