// Tracks the sockets, event sources and response bodies from which a page gets data piece by piece.
import type { Causes } from './causes.ts';
import { followInstances, intercept } from './intercept.ts';
import type { Cause } from './work.ts';

/** A page is often not live until its feed has answered. Some feeds are silent, so each gets only this long. */
const FIRST_ANSWER_MS = 2000;
/** Pieces that are closer together than this are one reply that is still being written. */
const STEADY_GAP_MS = 1200;
/** A model may think for this long between two pieces of its reply. */
const STALLED_AFTER_MS = 10_000;
/** What goes on for longer may be a live feed, so the page counts as settled beside it. */
const LONGEST_AWAITED_MS = 30_000;
/** Stands for a loop that never ends, like `PUSHED` in attribution. */
const FEED = { id: -1, startedAt: 0, period: Infinity };

interface Stream {
  label: string;
  /** When it was opened; for a socket, also when the page last sent on it. */
  askedAt: number;
  lastPieceAt?: number;
  /** Set if a gesture asked for it. */
  cause?: Cause;
  /** A socket never says that a reply is complete. */
  isSocket?: boolean;
  /** A socket that was busy before the gesture, so that what it brings next may be no answer. */
  isShared?: boolean;
}

export interface StreamState {
  label: string;
  /** `awaited`: the page is not settled. `progressing`: it is, but a reply to the last gesture is still coming. */
  state: 'awaited' | 'progressing';
}

export function trackStreams(causes: Causes, now: () => number): { list(): StreamState[]; stop(): void } {
  const known = new WeakMap<object, Stream>();
  const open = new Map<object, Stream>();
  const listening = new AbortController();
  const { signal } = listening;
  let pressedAt = 0;
  for (const type of ['pointerdown', 'keydown'])
    addEventListener(type, ({ isTrusted }) => void (isTrusted && (pressedAt = now())), { capture: true, signal });

  const answersLastGesture = ({ cause, askedAt }: Stream): boolean => cause !== undefined && askedAt >= pressedAt;

  function askingCause(): Cause | undefined {
    const { origin, loop, trail } = causes.current;
    return origin > 0 && !loop ? { origin, via: 'request', trail } : undefined;
  }

  function begin(source: object, label: string, isSocket = false): void {
    if (!known.has(source)) known.set(source, { label, askedAt: now(), cause: askingCause(), isSocket });
    open.set(source, known.get(source)!);
  }

  /** What the page does with a piece is the gesture's effect. Once the person has gone on, it is a live feed's. */
  function notePiece(source: object): void {
    const stream = known.get(source);
    if (!stream) return;
    stream.lastPieceAt = now();
    if (!stream.cause || stream.isShared) return;
    causes.resume(answersLastGesture(stream) ? stream.cause : { ...stream.cause, loop: FEED });
  }

  function onMessage(this: EventTarget): void {
    notePiece(this);
  }

  function followSource(source: WebSocket | EventSource): void {
    const isSocket = 'send' in source;
    begin(source, `${isSocket ? 'the socket' : 'the event stream'} ${source.url}`, isSocket);
    source.addEventListener('message', onMessage, { signal });
    for (const type of ['close', 'error']) source.addEventListener(type, () => open.delete(source), { signal });
  }

  // The page gets the derived promise, so that a rejection which it doesn't handle is still reported.
  const followReads = <Host extends object>(host: Host, name: keyof Host): (() => void) =>
    intercept(host, name, (proceed, args, self) => {
      const reader = self as object;
      const reading = proceed(...args) as Promise<unknown>;
      begin(reader, 'a stream');
      return reading.finally(() => {
        open.delete(reader);
        notePiece(reader);
      });
    });

  function stateOf(stream: Stream): StreamState['state'] | undefined {
    const { askedAt, lastPieceAt, isSocket } = stream;
    const [age, gap] = [now() - askedAt, now() - Math.max(askedAt, lastPieceAt ?? 0)];
    if (lastPieceAt === undefined && age < FIRST_ANSWER_MS) return 'awaited';
    if (!answersLastGesture(stream)) return undefined;
    if (isSocket) return gap < STEADY_GAP_MS && age < LONGEST_AWAITED_MS ? 'progressing' : undefined;
    if (gap < STEADY_GAP_MS && age < LONGEST_AWAITED_MS) return 'awaited';
    return gap < STALLED_AFTER_MS ? 'progressing' : undefined;
  }

  // Safari's streams can't be iterated.
  const iterator = (new ReadableStream() as { values?(): object }).values?.();
  const undo = [
    followInstances('WebSocket', followSource),
    followInstances('EventSource', followSource),
    followReads(ReadableStreamDefaultReader.prototype, 'read'),
    followReads((iterator ? Object.getPrototypeOf(iterator) : {}) as AsyncIterator<unknown>, 'next'),
    intercept(
      EventSource.prototype,
      'close',
      (proceed, args, source) => (open.delete(source as object), proceed(...args)),
    ),
    // A named event is no `message`.
    intercept(EventSource.prototype, 'addEventListener', (proceed, args) => {
      if (!/^(open|error|close)$/.test(String(args[0]))) proceed(args[0], onMessage, { signal });
      return proceed(...args);
    }),
    intercept(WebSocket.prototype, 'send', (proceed, args, socket) => {
      const [stream, cause] = [known.get(socket as object), askingCause()];
      const isShared = now() - (stream?.lastPieceAt ?? -Infinity) < STEADY_GAP_MS;
      if (stream && cause) Object.assign(stream, { cause, askedAt: now(), isShared });
      return proceed(...args);
    }),
  ];

  return {
    list: () =>
      [...open.values()].flatMap((stream) => {
        const state = stateOf(stream);
        return state ? { label: stream.label, state } : [];
      }),
    stop() {
      listening.abort();
      for (const restore of undo) restore();
    },
  };
}
