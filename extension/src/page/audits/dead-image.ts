// Finds a picture that has failed to load, or is no picture. One that is lazy or still loading is not complete.
import { isTag } from '../dom/tree.ts';
import type { Audit } from './audit.ts';

export const deadImage: Audit = ({ parts }) =>
  parts.flatMap(({ element, style, rect, isShown }) => {
    if (!isTag(element, 'img') || !element.complete || element.naturalWidth > 0) return [];
    const isTrackingPixel = /^[01](px)?$/.test(element.getAttribute('width') ?? element.style.width);
    // Without a size or an `alt`, a broken picture has no box.
    const isMeantToShow = style.visibility === 'visible' && (isShown || rect.left === rect.right) && !isTrackingPixel;
    if (!isMeantToShow || !(element.getAttribute('src') || element.srcset)) return [];
    const url = URL.parse(element.currentSrc || element.src);
    if (element.matches('[data-src], [data-srcset]') && url?.protocol === 'data:') return [];
    const path = url?.pathname.startsWith('/') ? url.pathname : `${url?.protocol}…`;
    return { element, path, problem: ["can't be shown: ", { quote: path }, ' did not load, or is not a picture'] };
  });
