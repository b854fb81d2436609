// What checks read from the page: text, visibility, values, styles and canvases.
import { fingerprintDistance } from '@witness/shared-schema/evidence';
import { isSecretField } from '../../dom/secret-fields.ts';
import { kebabCase } from '@witness/shared-schema/css-name';
import { canvasFingerprint } from '../../dom/canvas.ts';
import { checkedOf, isDisabled, valueOf } from '../../dom/state.ts';
import { readStyle } from '../../dom/style.ts';
import { visibleText } from '../../dom/text.ts';
import { controlOf, focusedElement, holds, isTag } from '../../dom/tree.ts';
import { isOnScreen, isShown } from '../../dom/visibility.ts';
import { discardsDrawing } from './webgl-canvases.ts';
import { hasStyle, type Part, wrongPart } from '../../dom/style-match.ts';

export interface StyleReading {
  prop: string;
  found: string;
  /** False for a property or pseudo-element that this browser has never heard of. */
  known: boolean;
  matches: boolean;
  /** The first part of a shorthand that is not as expected. */
  part?: Part;
  /** The expected value is meant as a colour, and is none. */
  isMisspelt?: boolean;
}

const identities = new WeakMap<Element, number>();
let identityCount = 0;

function readStyles(
  element: Element,
  wanted: { styles: [string, string?][]; pseudo?: string; tolerance?: number },
): StyleReading[] {
  const pseudo = wanted.pseudo?.replace(/^:+/, '::');
  const isPseudoKnown = !pseudo || CSS.supports(`selector(${pseudo})`);
  return wanted.styles.map(([written, expected]) => {
    const prop = kebabCase(written);
    const matches = expected !== undefined && hasStyle(element, prop, expected, { ...wanted, pseudo });
    const isWrong = expected !== undefined && !matches;
    return {
      prop,
      found: readStyle(element, prop, pseudo),
      known: isPseudoKnown && CSS.supports(prop, 'initial'),
      matches,
      part: isWrong ? wrongPart(element, prop, expected, { ...wanted, pseudo }) : undefined,
      isMisspelt: isWrong && expected !== '' && prop.endsWith('color') && !CSS.supports(prop, expected),
    };
  });
}

function isBlank(canvas: HTMLCanvasElement): boolean {
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  copy?.drawImage(canvas, 0, 0);
  const pixels = new Uint32Array(copy?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ?? []);
  return pixels.every((pixel) => pixel === pixels[0]);
}

function readCanvas(
  element: Element,
  recorded: string | undefined,
): { problem?: string; distance?: number; isDiscarded?: boolean } {
  if (!isTag(element, 'canvas')) return { problem: `is a <${element.localName}>, not a canvas` };
  if (!isShown(element)) return { problem: 'is not visible' };
  const fingerprint = canvasFingerprint(element);
  if (!fingerprint) return { problem: "can't be read: it has no size, or holds another origin's image" };
  if (discardsDrawing(element) && isBlank(element)) return { isDiscarded: true };
  if (recorded) return { distance: fingerprintDistance(recorded, fingerprint) };
  return isBlank(element) ? { problem: 'is blank' } : {};
}

/** Each of the texts by which a selector may name the element. */
function wordsOf(element: Element): string[] {
  const ids = element.getAttribute('aria-labelledby')?.split(/\s+/) ?? [];
  const labels = [
    ...((element as HTMLInputElement).labels ?? []),
    ...ids.flatMap((id) => document.getElementById(id) ?? []),
  ];
  const attributes = [element, ...element.querySelectorAll('img, svg')].flatMap((each) =>
    ['aria-label', 'placeholder', 'title', 'alt'].map((name) => each.getAttribute(name) ?? ''),
  );
  return [
    visibleText(element),
    ...labels.map((label) => visibleText(label, { includeHidden: true })),
    ...attributes,
  ].filter(Boolean);
}

/** None of them changes the page. */
export const readings = {
  text: (element: Element, includeHidden: boolean): string => visibleText(element, { includeHidden }),
  /** Of every match, for an absence. */
  texts: (_first: Element, includeHidden: boolean, all: Element[]): string[] =>
    all.map((element) => visibleText(element, { includeHidden })),
  attributes: (_first: Element, name: string, all: Element[]): (string | null)[] =>
    all.map((element) => element.getAttribute(name)),
  anyOnScreen: (_first: Element, _argument: undefined, all: Element[]): boolean => all.some(isOnScreen),
  textInScreenOrder: (element: Element): string => visibleText(element, { inScreenOrder: true }),
  /** Whether it is a picture that has nothing to show. A lazy one is not loaded before it is scrolled to. */
  isEmptyPicture(element: Element): boolean {
    const image = isTag(element, 'picture') ? element.querySelector('img') : element;
    if (!image || !isTag(image, 'img') || image.naturalWidth > 0) return false;
    return image.complete ? image.currentSrc !== '' || image.src !== '' : image.loading !== 'lazy';
  },
  title: (): string => document.title,
  shown: (element: Element): boolean => isShown(element),
  shownCount: (_first: Element, _argument: undefined, all: Element[]): number => all.filter(isShown).length,
  onScreen: (element: Element): boolean => isOnScreen(element),
  enabled: (element: Element): boolean => !isDisabled(controlOf(element)),
  focused(element: Element): boolean {
    const focused = focusedElement();
    return focused !== null && holds(controlOf(element), focused);
  },
  value(element: Element): string | null {
    const own = (element as { value?: unknown }).value;
    if (element.localName.includes('-') && /string|number/.test(typeof own)) return String(own);
    return valueOf(controlOf(element)) ?? ((element as HTMLElement).isContentEditable ? visibleText(element) : null);
  },
  checked: (element: Element): boolean | null => checkedOf(element) ?? null,
  styles: readStyles,
  canvas: readCanvas,
  /** What a fallback's match is judged by. */
  identity(element: Element): { id: number; tag: string; shown: boolean; words: string[]; rowText: string } {
    if (!identities.has(element)) identities.set(element, ++identityCount);
    const rowText = visibleText(element.closest('li, tr, [role=row], [role=listitem]') ?? document.documentElement);
    return {
      id: identities.get(element)!,
      tag: element.localName,
      shown: isShown(element),
      words: wordsOf(element),
      rowText,
    };
  },
  /** What each of the matching fields shows. The runner looks for secrets in it: no frame is ever told one. */
  shownValues: (_first: Element, _argument: undefined, all: Element[]): { value: string; isSecret: boolean }[] =>
    all.map((field) => ({
      value: isTag(field, 'input') && field.type === 'password' ? '' : (valueOf(field) ?? ''),
      isSecret: isSecretField(field),
    })),
  shownLines: (element: Element): string => (element as HTMLElement).innerText,
};
