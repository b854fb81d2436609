// Draws outlines over elements of the page.
import { overlay } from '../capture/overlay.ts';

const OVERLAY_TAG = 'witness-overlay';

/** Set through the CSSOM, which a page's Content Security Policy allows. */
const LAYER_STYLE = 'all: initial; position: fixed; top: 0; left: 0; pointer-events: none';
const BOX_STYLE = `position: fixed; box-sizing: border-box; border: 2px solid #5c56e6; border-radius: 3px;
  background: #5c56e624; box-shadow: 0 0 0 1px #fff, inset 0 0 0 1px #fff`;

export interface Overlay {
  /** Outlines the elements, and follows them as the page scrolls. */
  outline(elements: Element[]): void;
  /** Comes between the pointer and the page, so that nothing in the page is hovered. */
  cover(): void;
  remove(): void;
}

/** To the page it is one empty element that makes no box. What it draws is in the top layer, above dialogs. */
export function showOverlay(): Overlay {
  const host = document.createElement(OVERLAY_TAG);
  const layer = document.createElement('div');
  host.style.cssText = 'display: contents !important';
  layer.style.cssText = LAYER_STYLE;
  layer.popover = 'manual';
  host.attachShadow({ mode: 'closed' }).append(layer);
  overlay().hosts.add(host);
  document.documentElement.append(host);
  layer.showPopover();

  let boxes: { element: Element; box: HTMLElement }[] = [];
  let frame = 0;
  const follow = (): void => {
    for (const { element, box } of boxes) {
      const { left, top, width, height } = element.getBoundingClientRect();
      box.style.cssText = `${BOX_STYLE}; left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
      box.hidden = width + height === 0;
    }
    frame = requestAnimationFrame(follow);
  };

  return {
    outline(elements) {
      boxes = elements.map((element) => ({ element, box: document.createElement('div') }));
      layer.replaceChildren(...boxes.map(({ box }) => box));
      cancelAnimationFrame(frame);
      follow();
    },
    cover() {
      // Outside a modal dialog everything is inert, and the pointer would pass through.
      const modal = [...document.querySelectorAll('dialog:modal')].at(-1);
      if (modal) {
        modal.append(host);
        layer.showPopover();
      }
      // It grows as well, because only a new layout makes Chromium look again at what a resting pointer is on.
      Object.assign(layer.style, { pointerEvents: 'auto', inset: '0' });
    },
    remove() {
      cancelAnimationFrame(frame);
      host.remove();
    },
  };
}
