// Finds text, and fields, whose colour is nearly that of their background.
import { contrastOf, LEAST_CONTRAST } from '@witness/shared-schema/contrast';
import { isDisabled, valueOf } from '../dom/state.ts';
import type { Audit, Proposal } from './audit.ts';
import { areaOf, type Box, intersect, shareIn, viewport } from './page/box.ts';
import { colorOf, colorsIn, formatColor, paintOver, type Rgba } from './page/colors.ts';
import { isSetAside, namesOf } from './page/layers.ts';
import { chainOf, hasWords, type Part } from './page/layout.ts';
import { isPaintedOver } from './page/paint-order.ts';

const FIELD =
  'textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=color], [type=file], [type=image])';
const FAINT_BY_DESIGN = /(?<![:\w])disabled(?!:)|placeholder(?![:-])|skeleton|spoiler|watermark|ghost-text/i;
/** Larger pale text is a backdrop, such as a chapter's number. */
const LARGEST_FONT_PX = 64;
const CANVAS: Record<'light' | 'dark', Rgba> = { light: [255, 255, 255, 1], dark: [18, 18, 18, 1] };

function canvasColor({ style }: Part): Rgba {
  const written = document.querySelector<HTMLMetaElement>('meta[name=color-scheme]')?.content;
  const schemes = style.colorScheme === 'normal' ? (written ?? '') : style.colorScheme;
  const isDark =
    schemes.includes('dark') && (!schemes.includes('light') || matchMedia('(prefers-color-scheme: dark)').matches);
  return CANVAS[isDark ? 'dark' : 'light'];
}

/** A picture that is drawn once at its own or a small size is an icon beside the text. */
const hasPictureBehind = (
  { backgroundImage, backgroundRepeat, backgroundSize }: CSSStyleDeclaration,
  box: Box,
): boolean =>
  backgroundImage.includes('url(') &&
  (backgroundRepeat !== 'no-repeat' ||
    /cover|contain|%/.test(backgroundSize) ||
    box.bottom - box.top > LARGEST_FONT_PX);

const backgrounds = new WeakMap<Part, Rgba[]>();

/** The colours behind an element's text: several on a gradient, and none that can be known on a picture. */
function backgroundsOf(part: Part): Rgba[] {
  if (!backgrounds.has(part)) {
    const { style, parent, fill, rect } = part;
    const color = colorOf(style.backgroundColor);
    const below = fill === 1 ? [color] : parent ? backgroundsOf(parent) : [canvasColor(part)];
    const painted = below.map((each) => paintOver(each, color));
    const stops = colorsIn(style.backgroundImage);
    const all = stops.length > 0 && painted[0] ? stops.map((stop) => paintOver(painted[0]!, stop)) : painted;
    backgrounds.set(part, hasPictureBehind(style, rect) ? [] : all);
  }
  return backgrounds.get(part)!;
}

/** Whether more than the ancestors' backgrounds decides how the text looks. */
function isPaintedOtherwise(part: Part, box: Box, parts: Part[]): boolean {
  const chain = chainOf(part);
  const upToBase = chain.slice(0, chain.findIndex(({ fill }) => fill === 1) + 1 || undefined);
  const isFilled = ({ backgroundColor, backgroundImage }: CSSStyleDeclaration): boolean =>
    colorOf(backgroundColor)[3] > 0 || backgroundImage !== 'none';
  const hasEffect = ({ element, style }: Part): boolean =>
    style.mixBlendMode !== 'normal' ||
    style.backgroundClip.includes('text') ||
    (style.boxShadow.includes('inset') && /\d\dpx inset/.test(style.boxShadow)) ||
    style.borderImageSource !== 'none' ||
    ['::before', '::after']
      .map((pseudo) => getComputedStyle(element, pseudo))
      .some((drawn) => drawn.content !== 'none' && /absolute|fixed/.test(drawn.position) && isFilled(drawn));
  const isBetween = (other: Part): boolean =>
    other.isShown &&
    shareIn(box, other.box) > 0.5 &&
    !chain.includes(other) &&
    (other.fill > 0 || isFilled(other.style)) &&
    !isPaintedOver(other, part) &&
    chainOf(other).includes(upToBase.at(-1)!);
  const { textShadow, webkitTextStrokeWidth } = part.style;
  const isOutlined = colorsIn(textShadow).some(
    (shadow) => contrastOf(shadow, colorOf(part.style.color)) >= LEAST_CONTRAST,
  );
  return (
    isOutlined || Number.parseFloat(webkitTextStrokeWidth) > 0 || upToBase.some(hasEffect) || parts.some(isBetween)
  );
}

const isFaintByDesign = (part: Part): boolean =>
  Number.parseFloat(part.style.fontSize) > LARGEST_FONT_PX ||
  part.style.cursor === 'not-allowed' ||
  isDisabled(part.element) ||
  isSetAside(part) ||
  chainOf(part).some(
    ({ element, style }) =>
      element.matches(':disabled, [aria-busy=true]') ||
      FAINT_BY_DESIGN.test(namesOf(element)) ||
      // Dimmed for now, as content is that fades in on scrolling or under the pointer.
      (style.opacity !== '1' && (style.transitionDuration !== '0s' || element.getAnimations().length > 0)),
  );

/** Bounds the time on a page where all text is unreadable. */
const MOST_EXAMINED = 60;

export const unreadable: Audit = ({ parts, texts, controls }) => {
  const fields = controls
    .filter(({ element, fill }) => element.matches(FIELD) && (fill === 1 || valueOf(element)))
    .map((part) => ({ part, lines: [part.rect], text: undefined }));
  const faint = [...texts.filter(({ text }) => hasWords(text)), ...fields].flatMap((run) => {
    const color = colorOf(run.part.style.webkitTextFillColor);
    const behind = backgroundsOf(run.part);
    const isFaint = (each: Rgba): boolean =>
      contrastOf(paintOver(each, color, run.part.opacity), each) < LEAST_CONTRAST;
    return color[3] > 0 && behind[0] && behind.every(isFaint) && !isFaintByDesign(run.part)
      ? { ...run, behind: behind[0] }
      : [];
  });
  return faint.slice(0, MOST_EXAMINED).flatMap(({ part, lines, text, behind }): Proposal | [] => {
    const { element, style, opacity } = part;
    const box = intersect(lines[0]!, part.inside);
    const isDimmedOffScreen = opacity < 1 && shareIn(box, viewport()) === 0;
    if (isDimmedOffScreen || isPaintedOtherwise(part, lines[0]!, parts)) return [];
    const chain = chainOf(part);
    const colors = `${formatColor(paintOver(behind, colorOf(style.webkitTextFillColor), opacity))} on ${formatColor(behind)}`;
    const [colored, filled, dimmed] = [
      chain.find(({ parent }) => parent?.style.color !== style.color),
      chain.find(({ fill }) => fill > 0),
      chain.find((outer) => outer.style.opacity !== '1'),
    ];
    const causes = [
      [colored, 'color'],
      [filled, 'background-color'],
      [dimmed, 'opacity'],
    ] as const;
    const hasPixels = areaOf(box) > 1 && (text !== undefined || valueOf(element));
    return {
      element,
      text,
      problem: [`can't be read: ${text === undefined ? 'what it holds' : 'its text'} is ${colors}`],
      styles: causes.flatMap(([owner, prop]) => (owner ? [[owner.element, prop] as [Element, string]] : [])),
      pixelTests: hasPixels ? [{ element, box, hides: 'text', isSeen: false }] : [],
      cause: colors,
    };
  });
};
