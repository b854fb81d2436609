// Finds a page that shows nothing.
import type { Audit } from './audit.ts';
import { areaOf } from './page/box.ts';
import { MEDIA, type Part } from './page/layout.ts';

/** A gradient is only a backdrop. A closed shadow root may hold anything. */
const showsPicture = ({ element, style, rect, isShown }: Part): boolean =>
  isShown &&
  areaOf(rect) > 1 &&
  (element.matches(MEDIA) ||
    style.backgroundImage.includes('url(') ||
    (element.localName.includes('-') &&
      !element.shadowRoot &&
      !element.hasChildNodes() &&
      element.matches(':defined')));

export const blankPage: Audit = ({ parts, texts, controls }) =>
  texts.length + controls.length > 0 || parts.some(showsPicture) || !/^(https?|file):/.test(location.protocol)
    ? []
    : [{ problem: ['shows nothing'], path: location.pathname, mayBeLoading: true }];
