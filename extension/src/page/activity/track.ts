// Tracks the page's pending timers, animation frames and requests, and what started each.
import { Causes } from './causes.ts';
import { intercept } from './intercept.ts';
import { type StreamState, trackStreams } from './streams.ts';
import { type Cause, FAST_LOOP_MS, isEndless, type Loop, SHORT_TIMER_MS, type Work } from './work.ts';

/** How far back a repeated callback is looked for. */
const TRAIL_LENGTH = 12;
/** Work that comes round with another delay or query each time (jitter, a cursor) is a loop after this many rounds. */
const UNEVEN_ROUNDS = 5;

/** How a callback's source shows that it loads a script: by `import()`, by a script element, or by a loader's usual name. */
const LOADS_SCRIPT = /\bimport\(|createElement\(\s*["'`]script|\b(get|load)Scripts?\(|\.e\(\d+\)/;

const SCHEDULERS = ['setTimeout', 'setInterval', 'requestAnimationFrame', 'requestIdleCallback'] as const;
const CANCELLERS = ['clearTimeout', 'clearInterval', 'cancelAnimationFrame', 'cancelIdleCallback'] as const;

/** Timeouts and intervals share their ids; frames and idle callbacks each have their own. */
const keyOf = (method: string, id: unknown): string => `${/Frame|Idle/.exec(method)?.[0] ?? 'Timer'} ${String(id)}`;

const roundsOf = (trail: unknown[], entry: string, varying: RegExp): number =>
  trail.filter((earlier) => String(earlier).replace(varying, '') === entry.replace(varying, '')).length;

export interface Pending {
  kind: Work['kind'];
  label: string;
  delay: number;
  /** A timer whose callback is going to load a script. */
  loadsScript?: boolean;
  /** Until a timer fires, in ms. */
  dueIn: number;
  origin: number;
  /** Part of a clock, a poll or an endless animation: it doesn't keep the page from settling. */
  recurring: boolean;
  /** How long its loop has run, in ms; 0 outside a loop. */
  loopAge: number;
}

export interface RequestOutcome {
  method: string;
  url: string;
  /** 0 when no answer came. */
  status: number;
  aborted: boolean;
  origin: number;
  recurring: boolean;
  /** The longest timer between the stimulus and the request, in ms. */
  waited?: number;
  /** The body as the page gave it, or a copy of the `Request` that holds it. */
  body?: unknown;
  /** Good only until the listener returns: then the page reads it. */
  response?: Response | XMLHttpRequest;
  isBeacon?: boolean;
}

export interface Activity {
  /** Names the stimulus, such as a gesture, that whatever the page does next comes from; or only for `forMs`. */
  mark(origin: number, forMs?: number): void;
  /** Why the page's script ran just now. */
  cause(): {
    origin: number;
    via: Cause['via'];
    loop?: number;
    waited?: number;
    hasRequested?: boolean;
    usedRandom?: boolean;
  };
  /** Whether a loop is surely behind it: beside a fast loop, `cause` may name that loop for other work too. */
  isInLoop(): boolean;
  pending(): Pending[];
  streams(): StreamState[];
  /** The ids of the loops that are still running. */
  loops(): number[];
  /** The latest random numbers that the page drew, if they are tracked. */
  randomValues(): number[];
  stop(): void;
}

/** Follows the page's timers, frames and requests, and what led to each. Must run in the page's own world, first. */
export function trackActivity(onRequest?: (outcome: RequestOutcome) => void, tracksRandom = false): Activity {
  const now = performance.now.bind(performance);
  const sourceOf = Function.prototype.call.bind(Function.prototype.toString) as (callback: unknown) => string;
  const open = new Map<unknown, Work>();
  const causes = new Causes();
  /** The stimuli that have led to a request. */
  const requesters = new Set<number>();
  let loopCount = 0;

  const begin = (key: unknown, work: Omit<Work, 'startedAt'>): void => {
    open.set(key, { ...work, startedAt: now() });
  };
  const end = (key: unknown): void => {
    open.delete(key);
  };

  function causeOfCallback(callback: unknown, delay: number, repeats: boolean): Cause {
    const parent = causes.current;
    // Closures are made anew each round, so a loop is known by its callback's source.
    const source = `${delay}:${sourceOf(callback).slice(0, 200)}`;
    const repeated = parent.trail.filter((earlier) => earlier === source).length;
    const fresh = (): Loop => ({ id: ++loopCount, startedAt: now(), period: delay });
    // Two equal waits in a row are often a sequence (`await sleep(300)` twice); a third is a loop.
    const isLoop = repeated >= 2 || roundsOf(parent.trail, source, /^[^:]*/) >= UNEVEN_ROUNDS;
    const loop = repeats ? fresh() : isLoop ? (parent.loop ?? fresh()) : causes.enclosingLoop;
    const via = delay > SHORT_TIMER_MS || parent.via === 'long timer' ? 'long timer' : 'timer';
    return {
      origin: parent.origin,
      via,
      loop,
      waited: Math.max(delay, parent.waited ?? 0),

      trail: [...parent.trail.slice(1 - TRAIL_LENGTH), source],
    };
  }

  function trackCallbacks(name: (typeof SCHEDULERS)[number]): () => void {
    const kind = name === 'requestAnimationFrame' ? 'frame' : 'timer';
    return intercept(window, name, (proceed, [callback, ...rest]) => {
      if (typeof callback !== 'function') return proceed(callback, ...rest);
      const delay = name.startsWith('set') ? Number(rest[0]) || 0 : 0;
      const cause = causeOfCallback(callback, delay, name === 'setInterval');
      const id = proceed(
        function (this: unknown, ...args: unknown[]): unknown {
          try {
            return causes.run(cause, () => Reflect.apply(callback, this, args));
          } finally {
            if (name !== 'setInterval') end(keyOf(name, id));
          }
        },
        ...rest,
      ) as number;
      const loadsScript = delay > SHORT_TIMER_MS && LOADS_SCRIPT.test(sourceOf(callback));
      begin(keyOf(name, id), { kind, label: String(cause.trail.at(-1)), delay, loadsScript, cause });
      return id;
    });
  }

  const trackCancel = (name: (typeof CANCELLERS)[number]): (() => void) =>
    intercept(window, name, (proceed, args) => {
      end(keyOf(name, args[0]));
      return proceed(...args);
    });

  /** Returns what to call when the request is over. */
  function beginRequest(label: string): (outcome?: Omit<RequestOutcome, 'origin' | 'recurring'>) => void {
    const parent = causes.current;
    const trail = [...parent.trail.slice(1 - TRAIL_LENGTH), label];
    // A request that is made again each time it is answered is a long poll.
    const isLongPoll = parent.via === 'request' && parent.trail.filter((earlier) => earlier === label).length >= 2;
    const fresh = (period: number): Loop => ({ id: ++loopCount, startedAt: now(), period });
    // With a query that moves on it may as well be pages being fetched, so it gets the time of a fast loop.
    const isUneven = parent.via === 'request' && roundsOf(parent.trail, label, /\?.*/) >= UNEVEN_ROUNDS;
    const loop =
      causes.enclosingLoop ?? (isLongPoll ? fresh(Infinity) : isUneven ? (parent.loop ?? fresh(0)) : undefined);
    const cause: Cause = {
      origin: parent.origin,
      via: parent.via === 'long timer' ? parent.via : 'request',
      loop,
      trail,
    };
    requesters.add(cause.origin);
    const key = {};
    begin(key, { kind: 'request', label, delay: 0, cause });
    return (outcome) => {
      end(key);
      causes.resume(cause);
      if (outcome)
        onRequest?.({ ...outcome, origin: cause.origin, recurring: loop !== undefined, waited: parent.waited });
    };
  }

  const absolute = (url: unknown): string => URL.parse?.(String(url), document.baseURI)?.href ?? String(url);
  const trackFetch = intercept(window, 'fetch', (proceed, args) => {
    const [input, init] = args as [RequestInfo | URL, RequestInit | undefined];
    const request = input instanceof Request ? input : undefined;
    const method = (init?.method ?? request?.method ?? 'GET').toUpperCase();
    const url = absolute(request?.url ?? input);
    const canCopy = onRequest && request?.body && !request.bodyUsed && !request.body.locked;
    const body = init?.body ?? (canCopy ? request.clone() : undefined);
    const isBeacon = (init?.keepalive ?? request?.keepalive) || (init?.mode ?? request?.mode) === 'no-cors';
    const sent = { method, url, body, isBeacon };
    const finish = beginRequest(`${method} ${url}`);
    return (proceed(...args) as Promise<Response>).then(
      (response) => {
        finish({
          ...sent,
          status: response.type.startsWith('opaque') ? 200 : response.status,
          aborted: false,
          response,
        });
        return response;
      },
      (error: unknown) => {
        finish({ ...sent, status: 0, aborted: Boolean((init?.signal ?? request?.signal)?.aborted) });
        throw error;
      },
    );
  });

  const trackBodies = (['json', 'text', 'blob', 'arrayBuffer'] as const).map((name) =>
    intercept(Response.prototype, name, (proceed, args, response) => {
      const finish = beginRequest(`the body of ${(response as Response).url}`);
      return (proceed(...args) as Promise<unknown>).finally(() => finish());
    }),
  );

  const opened = new WeakMap<object, { method: string; url: string }>();
  const trackOpen = intercept(XMLHttpRequest.prototype, 'open', (proceed, args, request) => {
    opened.set(request as object, { method: String(args[0]).toUpperCase(), url: absolute(args[1]) });
    return proceed(...args);
  });
  const trackSend = intercept(XMLHttpRequest.prototype, 'send', (proceed, args, self) => {
    const request = self as XMLHttpRequest;
    const target = opened.get(request);
    if (!target || request.readyState !== request.OPENED) return proceed(...args);
    const finish = beginRequest(`${target.method} ${target.url}`);
    const listening = new AbortController();
    const done = ({ type }: { type: string }): void => {
      if (listening.signal.aborted) return;
      listening.abort();
      finish({ ...target, status: request.status, aborted: type === 'abort', body: args[0], response: request });
    };
    for (const type of ['load', 'error', 'abort', 'timeout']) {
      request.addEventListener(type, done, { capture: true, signal: listening.signal });
    }
    try {
      return proceed(...args);
    } catch (error) {
      done({ type: 'error' });
      throw error;
    }
  });

  const streams = trackStreams(causes, now);
  const undo = [
    streams.stop,
    ...SCHEDULERS.map(trackCallbacks),
    ...CANCELLERS.map(trackCancel),
    trackFetch,
    ...trackBodies,
    trackOpen,
    trackSend,
    causes.stop,
    ...(tracksRandom ? [causes.trackRandom()] : []),
  ];

  return {
    mark: (origin, forMs) => causes.mark(origin, forMs),
    cause() {
      const { origin, via, loop, waited, usedRandom } = causes.current;
      return { origin, via, loop: loop?.id, waited, hasRequested: requesters.has(origin), usedRandom };
    },
    isInLoop: () => causes.enclosingLoop !== undefined || (causes.current.loop?.period ?? 0) > FAST_LOOP_MS,
    pending: () =>
      Array.from(open.values(), ({ kind, label, delay, loadsScript, startedAt, cause }) => ({
        kind,
        label,
        delay,
        loadsScript,
        dueIn: startedAt + delay - now(),
        origin: cause.origin,
        recurring: isEndless(cause.loop, now()),
        loopAge: now() - (cause.loop?.startedAt ?? now()),
      })),
    streams: streams.list,
    loops: () => [...new Set(Array.from(open.values(), ({ cause }) => cause.loop?.id ?? []).flat())],
    randomValues: () => causes.randomValues,
    stop: () => undo.forEach((restore) => restore()),
  };
}
