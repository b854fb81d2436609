// Finds pictures that can't be drawn, and pages that show nothing.
import { selectorFor } from '../../selectors/locate.ts';
import { visibleText } from '../../dom/text.ts';
import { isTag } from '../../dom/tree.ts';
import { isShown } from '../../dom/visibility.ts';
import { findControls, walk } from './controls.ts';

const MOST_IMAGES = 200;
/** A picture that takes longer is slow, which is not broken. */
const IMAGE_PATIENCE_MS = 3000;

async function isBroken(image: HTMLImageElement): Promise<boolean> {
  image.loading = 'eager';
  const patience = new Promise<boolean>((resolve) => setTimeout(resolve, IMAGE_PATIENCE_MS, false));
  const hasFailed = image.decode().then(
    () => false,
    () => image.complete && image.naturalWidth === 0,
  );
  return Promise.race([hasFailed, patience]);
}

/** The pictures that should be seen and can't be drawn, those below the fold included. */
export async function brokenImages(): Promise<{ selector: string; url: string }[]> {
  const images = [...walk(document.documentElement)]
    .filter((element) => isTag(element, 'img'))
    .filter((image) => (image.getAttribute('src') || image.srcset) && image.checkVisibility())
    .slice(0, MOST_IMAGES);
  const verdicts = await Promise.all(images.map(isBroken));
  return images
    .filter((_image, index) => verdicts[index])
    .map((image) => ({ selector: selectorFor(image), url: image.currentSrc || image.src }));
}

export function isBlank(): boolean {
  const root = document.body ?? document.documentElement;
  const isDrawn = (element: Element): boolean =>
    (element.matches('img, svg, canvas, video, iframe, frame, embed, object') && isShown(element)) ||
    getComputedStyle(element).backgroundImage !== 'none';
  return visibleText(root) === '' && findControls(root).length === 0 && ![...walk(root)].some(isDrawn);
}
