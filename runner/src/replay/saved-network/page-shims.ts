// Runs in the page of an offline run, for what a route can't do: stream a response, and follow a redirect.

export const SHIM_NAMES = {
  /** The response's header with the number of its stream. */
  stream: 'x-witness-stream',
  /** The response's header with the address to which the request was redirected. */
  redirect: 'x-witness-redirected-to',
  /** The page's function that gives a stream's next piece, or null at its end. */
  nextPiece: '__witnessNextPiece',
};

export function installShims(names: typeof SHIM_NAMES): void {
  /** The default of the standard. */
  const RECONNECT_MS = 3000;
  const send = window.fetch.bind(window);
  const nextPiece = (stream: string): Promise<string | null> =>
    (Reflect.get(window, names.nextPiece) as (stream: number) => Promise<string | null>)(Number(stream));

  window.fetch = async (...args) => {
    const response = await send(...args);
    const [stream, location] = [response.headers.get(names.stream), response.headers.get(names.redirect)];
    if (!stream && !location) return response;
    const pull = async (controller: ReadableStreamDefaultController): Promise<void> => {
      const piece = await nextPiece(stream!);
      if (piece === null) controller.close();
      else controller.enqueue(new TextEncoder().encode(piece));
    };
    return Object.defineProperties(stream ? new Response(new ReadableStream({ pull }), response) : response, {
      url: { value: location ?? response.url },
      redirected: { value: location !== null },
    });
  };

  const responseUrl = Object.getOwnPropertyDescriptor(XMLHttpRequest.prototype, 'responseURL')!;
  Object.defineProperty(XMLHttpRequest.prototype, 'responseURL', {
    get(this: XMLHttpRequest): string {
      const location = new RegExp(`^${names.redirect}: (.*)`, 'm').exec(this.getAllResponseHeaders())?.[1];
      return location ?? (responseUrl.get!.call(this) as string);
    },
  });

  const STATES = { CONNECTING: 0, OPEN: 1, CLOSED: 2 };
  class SavedEventSource extends EventTarget {
    url: string;
    withCredentials: boolean;
    readyState = STATES.CONNECTING;

    constructor(url: string | URL, options?: EventSourceInit) {
      super();
      this.url = new URL(url, document.baseURI).href;
      this.withCredentials = options?.withCredentials ?? false;
      void this.receive();
    }

    close(): void {
      this.readyState = STATES.CLOSED;
    }

    emit(event: Event, state: number): void {
      if (this.readyState === STATES.CLOSED) return;
      this.readyState = state;
      // Added last, so that whoever follows the stream hears of an event before the page's handler does.
      const handler =
        /^(open|message|error)$/.test(event.type) && (Reflect.get(this, `on${event.type}`) as EventListener);
      const call = (): void => void (handler && handler.call(this, event));
      EventTarget.prototype.addEventListener.call(this, event.type, call, { once: true });
      this.dispatchEvent(event);
    }

    async receive(): Promise<void> {
      const response = await send(this.url, { headers: { accept: 'text/event-stream' } }).catch(() => undefined);
      const stream = response?.headers.get(names.stream);
      if (response && !stream) return this.emit(new Event('error'), STATES.CLOSED);
      if (stream) this.emit(new Event('open'), STATES.OPEN);
      let [rest, lastEventId] = ['', ''];
      for (let piece; stream && this.readyState === STATES.OPEN && (piece = await nextPiece(stream)) !== null;) {
        const blocks = (rest + piece).split(/\r?\n\r?\n/);
        rest = blocks.pop()!;
        for (const block of blocks) {
          const valuesOf = (field: string): string[] =>
            Array.from(block.matchAll(new RegExp(`^${field}: ?(.*)`, 'gm')), ([, value]) => value!);
          lastEventId = valuesOf('id').at(-1) ?? lastEventId;
          const init = { data: valuesOf('data').join('\n'), lastEventId, origin: new URL(this.url).origin };
          if (valuesOf('data').length > 0)
            this.emit(new MessageEvent(valuesOf('event').at(-1) || 'message', init), STATES.OPEN);
        }
      }
      this.emit(new Event('error'), STATES.CONNECTING);
      if (this.readyState !== STATES.CLOSED)
        setTimeout(() => this.readyState !== STATES.CLOSED && void this.receive(), RECONNECT_MS);
    }
  }
  Object.assign(SavedEventSource.prototype, STATES);
  Object.assign(window, { EventSource: Object.assign(SavedEventSource, STATES) });
}
