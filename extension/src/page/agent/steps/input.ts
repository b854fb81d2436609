// What gestures ask of the page: whether an element can be reached, scrolling, and dropping files.
import { focusedElement } from '../../dom/tree.ts';
import { isCodeBox } from '../../dom/code-boxes.ts';
import { finiteAnimations } from '../../activity/animations.ts';
import { isDisabled } from '../../dom/state.ts';
import { controlOf, isTag, ancestry } from '../../dom/tree.ts';
import { isShown, paintedWith } from '../../dom/visibility.ts';
import { nextFrame } from '../clock.ts';
import { doubleClickOperations } from './double-click.ts';
import { focus, paste, selectPlainField, selectText } from './keyboard.ts';
import { isPageLocked, isWalledOff, PAGE_LOCKED, whyOutOfReach } from './obstacles.ts';

/** @public The library's declarations name it. */
export interface Reach {
  problem?: string;
  disabled: boolean;
  /** It has words or takes them, and is fully transparent. */
  isFaded: boolean;
  border: { x: number; y: number };
}

export interface Choice {
  label: string;
  value: string;
  /** Why a person couldn't pick it. */
  obstacle?: 'disabled' | 'hidden';
}

function choiceOf(option: HTMLOptionElement): Choice {
  const { label, value, selected } = option;
  const isHidden = !selected && getComputedStyle(option).display === 'none';
  return { label, value, obstacle: option.matches(':disabled') ? 'disabled' : isHidden ? 'hidden' : undefined };
}

/** @public The library's declarations name it. */
export interface DroppedFile {
  name: string;
  type: string;
  base64: string;
}

const WORD_FIELDS = 'textarea, select, input:read-write:not([type*=date], [type=time], [type=month], [type=week])';
/** Scroll positions are fractional on a zoomed or dense screen. */
const SCROLL_SLACK_PX = 2;

/** @public The library's declarations name it. */
export interface Scrolled {
  stoppedAt?: [number, number];
  problem?: string;
}

async function scroll(
  element: Element,
  { edge, ...to }: { x?: number; y?: number; edge?: 'top' | 'bottom' },
): Promise<Scrolled> {
  const isBodyPane = isTag(element, 'body') && getComputedStyle(document.documentElement).overflow !== 'visible';
  const isPage = element.matches('html, body') && !(isBodyPane && element.scrollHeight > element.clientHeight);
  const pane = (isPage && document.scrollingElement) || element;
  if (edge) to.y = edge === 'top' ? 0 : pane.scrollHeight - pane.clientHeight;
  const isMove = to.y !== undefined && Math.abs(to.y - pane.scrollTop) > SCROLL_SLACK_PX;
  if (isPage && isMove && isPageLocked()) return { problem: PAGE_LOCKED };
  if (to.x === undefined && to.y === undefined) element.scrollIntoView({ block: 'center', behavior: 'instant' });
  else pane.scrollTo({ left: to.x, top: to.y, behavior: 'instant' });
  const [x, y] = [pane.scrollLeft, pane.scrollTop];
  // Scroll events and observers fire with the next frame.
  await nextFrame();
  const snaps = getComputedStyle(pane).scrollSnapType !== 'none' && (x !== 0 || y !== 0);
  const isReached = Math.abs(x - (to.x ?? x)) <= SCROLL_SLACK_PX && Math.abs(y - (to.y ?? y)) <= SCROLL_SLACK_PX;
  // What loads at an edge may have moved it already.
  return isReached || snaps || edge ? {} : { stoppedAt: [Math.round(x), Math.round(y)] };
}

/** False when the page doesn't take the drop: a browser would then open the file instead. */
function dropFiles(element: Element, files: DroppedFile[]): boolean {
  const dataTransfer = new DataTransfer();
  for (const { name, type, base64 } of files) {
    dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name, { type }));
  }
  const { x, y, width, height } = element.getBoundingClientRect();
  const at = { clientX: x + width / 2, clientY: y + height / 2 };
  const fire = (type: string): boolean =>
    element.dispatchEvent(
      new DragEvent(type, { ...at, dataTransfer, bubbles: true, cancelable: true, composed: true }),
    );
  fire('dragenter');
  const isRefused = fire('dragover');
  fire(isRefused ? 'dragleave' : 'drop');
  return !isRefused;
}

/** Whether it is worth handing the element to Playwright, which measures positions from inside the border. */
function reach(element: Element): Reach {
  const style = getComputedStyle(element);
  const { width, height } = element.getBoundingClientRect();
  // Not `isShown` alone: a transparent input over a drawn box is there to be clicked, as is any bare hit area.
  const hasBox = (width > 0 && height > 0 && style.visibility === 'visible') || isShown(element);
  const hasWords = element.textContent.trim() !== '' && !('ownerSVGElement' in element) && !isTag(element, 'select');
  // A field may be transparent itself for the same reason, but not because what holds it is.
  const mustShow = hasWords ? paintedWith(element) : element.matches(WORD_FIELDS) ? paintedWith(element).slice(1) : [];
  return {
    problem: hasBox ? whyOutOfReach(element) : 'is not visible',
    disabled: isDisabled(element),
    isFaded: mustShow.some((outer) => getComputedStyle(outer).opacity === '0'),
    border: { x: Number.parseInt(style.borderLeftWidth) || 0, y: Number.parseInt(style.borderTopWidth) || 0 },
  };
}

/** Whether the pointer would now be on the element, at a point of its border box or else at its middle. */
export function isUncovered(element: Element, at: { x: number; y: number } | undefined): boolean {
  const { left, top, width, height } = element.getBoundingClientRect();
  const { x, y } = at ?? { x: width / 2, y: height / 2 };
  const hit = (element.getRootNode() as Document).elementFromPoint(left + x, top + y);
  // What covers a frame can't be seen from inside it.
  return window === window.top && ancestry(hit).includes(element);
}

/** If the pointer is on the element: a point just outside it, in as near an ancestor as there is, so that menus stay open. */
function pointBeside(element: Element): { x: number; y: number } | undefined {
  if (window !== window.top || !element.matches(':hover')) return undefined;
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const sides = [
    { x, y: top - 2 },
    { x, y: bottom + 2 },
    { x: left - 2, y },
    { x: right + 2, y },
  ].map((point) => ({
    point,
    under: ancestry((element.getRootNode() as Document).elementFromPoint(point.x, point.y)),
  }));
  const outside = sides.filter(({ under }) => !under.includes(element));
  return ancestry(element).flatMap((outer) => outside.filter(({ under }) => under.includes(outer)))[0]?.point;
}

export const inputOperations = {
  reach,
  isUncovered,
  /** Whether the element is in the pointer's reach as it is, and an animation may be moving it. */
  isAnimatedInView: (element: Element, at: { x: number; y: number } | undefined): boolean =>
    ancestry(element).some((outer) => outer.getAnimations().length > 0) && isUncovered(element, at),
  pointBeside,
  /** The box that the recorder measures from. Playwright's also includes the outline of an SVG shape. */
  box(element: Element): { x: number; y: number; width: number; height: number; isSvg: boolean } {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x, y, width, height, isSvg: 'ownerSVGElement' in element };
  },
  /** Whether the focus is in one of several boxes for a code, which passes it on. */
  isInCodeBox: (): boolean => isCodeBox(focusedElement()),
  /** Of the browser's machine, which under `--connect` is not the runner's. */
  isOnMac: (): boolean => navigator.platform.startsWith('Mac'),
  isWalledOff: (element: Element): boolean => isWalledOff(controlOf(element)),
  /** The shape of what a gesture is aimed at, where that decides how it is done. */
  nature: (element: Element): { isFileInput: boolean; isDraggable: boolean; options?: Choice[] } => {
    const control = controlOf(element);
    return {
      isFileInput: isTag(control, 'input') && control.type === 'file',
      isDraggable: ancestry(element).some((outer) => (outer as HTMLElement).draggable),
      options: isTag(control, 'select') ? [...control.options].map(choiceOf) : undefined,
    };
  },
  /** Resolves with the next frame; true if something is still moving then. */
  frame: (): Promise<boolean> => nextFrame().then(() => finiteAnimations().length > 0),
  ...doubleClickOperations,
  focus,
  paste,
  selectPlainField,
  selectText,
  scroll,
  dropFiles,
};
