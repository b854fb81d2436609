// Completes a double-click in a stock Firefox, which sends only two clicks.
let listening: AbortController | undefined;
let lastClick: { event: MouseEvent; target: EventTarget | undefined } | undefined;

/** A stock Firefox takes the two presses of a double-click for two single clicks. These two make up for that. */
export const doubleClickOperations = {
  beginDoubleClick(): void {
    listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    addEventListener('click', (event) => (lastClick = { event, target: event.composedPath()[0] }), options);
    addEventListener('dblclick', () => (lastClick = undefined), options);
  },
  /** True if the browser sent no `dblclick`, and one was dispatched in its place. */
  endDoubleClick(): boolean {
    listening?.abort();
    if (!lastClick?.target) return false;
    const { clientX, clientY, screenX, screenY, altKey, ctrlKey, metaKey, shiftKey } = lastClick.event;
    const init = { clientX, clientY, screenX, screenY, altKey, ctrlKey, metaKey, shiftKey, view: window, detail: 2 };
    lastClick.target.dispatchEvent(
      new MouseEvent('dblclick', { ...init, bubbles: true, cancelable: true, composed: true }),
    );
    lastClick = undefined;
    return true;
  },
};
