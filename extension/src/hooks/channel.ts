// The private channel between the recorder and the hooks.
// The recorder runs in an isolated world, and the hooks in the page's. They talk over a detached element, which one
// hands the other before any script of the page has run, so the page can neither listen nor speak.

const OFFER = 'witness:channel';
const { apply } = Reflect;
const { addEventListener, dispatchEvent } = EventTarget.prototype;
const detailOf = Object.getOwnPropertyDescriptor(CustomEvent.prototype, 'detail')!.get!;
const Message = CustomEvent;

export interface Channel<Out, In> {
  send(message: Out): void;
  onMessage?(message: In): void;
}

/** Delivery is synchronous. Each side calls this once, at the start of the document; their order doesn't matter. */
export function openChannel<Out, In>(side: 'recorder' | 'hooks'): Channel<Out, In> {
  let line: EventTarget = document.createElement('template');
  const other = side === 'recorder' ? 'hooks' : 'recorder';
  const channel: Channel<Out, In> = {
    send: (detail) => apply(dispatchEvent, line, [new Message(other, { __proto__: null, detail } as CustomEventInit)]),
  };
  const listen = (): void =>
    apply(addEventListener, line, [side, (event: Event) => channel.onMessage?.(apply(detailOf, event, []))]);

  const isFirst = window.dispatchEvent(new FocusEvent(`${OFFER}:${other}`, { relatedTarget: line, cancelable: true }));
  if (!isFirst) listen();
  else {
    const accept = (event: Event): void => {
      event.preventDefault();
      line = (event as FocusEvent).relatedTarget ?? line;
      listen();
    };
    window.addEventListener(`${OFFER}:${side}`, accept, { once: true });
  }
  return channel;
}
