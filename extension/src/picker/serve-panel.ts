// Runs the panel's commands to pick and highlight elements in a frame.
import { matchesPattern } from '@witness/shared-schema/pattern';
import { type Browser, browser } from 'wxt/browser';
import { visibleText } from '../page/dom/text.ts';
import { isElement, renderedChildren } from '../page/dom/tree.ts';
import { resolveSelector } from '../page/selectors/resolve.ts';
import { PICKER_PORT, type PickerCommand } from './messages.ts';
import { type Overlay, showOverlay } from './overlay.ts';
import { type Picking, startPicking } from './pick.ts';

/** The element itself if nothing in it shows the words. */
function smallestWith(element: Element, pattern: string): Element {
  const inner = [...renderedChildren(element)]
    .filter(isElement)
    .find((child) => matchesPattern(visibleText(child), pattern));
  return inner ? smallestWith(inner, pattern) : element;
}

/** The port closes with the panel, so a page is never left in the picker's hands. */
function serve(port: Browser.runtime.Port): void {
  if (port.name !== PICKER_PORT) return;
  let picking: Picking | undefined;
  let highlight: Overlay | undefined;
  const end = (): void => {
    picking?.end();
    highlight?.remove();
  };
  port.onMessage.addListener((command: PickerCommand) => {
    if (command.type === 'key') picking?.press(command.key);
    else if (command.type === 'pick') picking ??= startPicking((report) => port.postMessage(report));
    else {
      const elements = command.selectors
        .flatMap((selector) => resolveSelector(selector).slice(0, 1))
        .flatMap((element) =>
          command.words.length > 0 ? command.words.map((words) => smallestWith(element, words)) : element,
        );
      if (elements.length > 0) (highlight ??= showOverlay()).outline(elements);
    }
  });
  port.onDisconnect.addListener(end);
  // A page that goes into the back-forward cache loses its ports without being told.
  addEventListener('pagehide', end, { once: true });
}

/** The panel injects this script when it first needs it in a frame. */
export function servePanel(): void {
  const shared = globalThis as { isServingPanel?: boolean };
  if (!shared.isServingPanel) browser.runtime.onConnect.addListener(serve);
  shared.isServingPanel = true;
}
