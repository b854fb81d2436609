// Keeps `role=` selectors quick on a page with thousands of controls. Playwright reads each control's `labels` for its
// name, and the browser walks the whole document for each: 10,000 buttons took over 10 s.

/** Below this many controls the walks are cheap. */
const MANY_CONTROLS = 500;

/** Answers at once for a control that no label can name. Every other gets the browser's own answer. */
function skipUnlabelled(many: number): void {
  const [buttons, inputs, labels] = ['button', 'input', 'label'].map((tag) => document.getElementsByTagName(tag));
  const none = document.createDocumentFragment().childNodes;
  for (const { prototype } of [HTMLButtonElement, HTMLInputElement]) {
    const own = Object.getOwnPropertyDescriptor(prototype, 'labels')!;
    Object.defineProperty(prototype, 'labels', {
      ...own,
      get(this: HTMLElement) {
        if (buttons!.length + inputs!.length < many) return own.get!.call(this);
        const mayBeNamed = this.id !== '' && (labels!.length > 0 || this.getRootNode() !== document);
        return mayBeNamed || this.closest('label') ? own.get!.call(this) : none;
      },
    });
  }
}

/** A selector engine that matches nothing. An engine's source is the only code that runs in Playwright's own world. */
export const FAST_LABELS_ENGINE = `((${skipUnlabelled.toString()})(${MANY_CONTROLS}), { query: () => null, queryAll: () => [] })`;
