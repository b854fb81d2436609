import { intercept } from './disguise.ts';
import { type Cause, FAST_LOOP_MS, isEndless, type Loop, SHORT_TIMER_MS, type Work } from './work.ts';

/** Frameworks render a task or two after the callback that changed their state; its cause is kept that long. */
const CAUSE_LINGERS_MS = 40;
/** Beside a fast loop some callback has always just run, so its cause is kept only for that task's own work. */
const FAST_LOOP_LINGERS_MS = 3;
/** How far back a repeated callback is looked for. */
const TRAIL_LENGTH = 12;
/** Work that comes round with another delay or query each time (jitter, a cursor) is a loop after this many rounds. */
const UNEVEN_ROUNDS = 5;
/** No event marks the end of a task's promise chains, so they are followed this many links. */
const MICROTASKS_FOLLOWED = 64;

const roundsOf = (trail: unknown[], entry: string, varying: RegExp): number =>
  trail.filter((earlier) => String(earlier).replace(varying, '') === entry.replace(varying, '')).length;

export interface Pending {
  kind: Work['kind'];
  label: string;
  delay: number;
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
}

export interface Activity {
  /** Names the stimulus, such as a gesture, that whatever the page does next comes from; or only for `forMs`. */
  mark(origin: number, forMs?: number): void;
  /** Why the page's script ran just now. */
  cause(): { origin: number; via: Cause['via']; loop?: number };
  /** Whether a loop is surely behind it: beside a fast loop, `cause` may name that loop for other work too. */
  isInLoop(): boolean;
  pending(): Pending[];
  /** The ids of the loops that are still running. */
  loops(): number[];
  stop(): void;
}

/** Follows the page's timers, frames and requests, and what led to each. Must run in the page's own world, first. */
export function trackActivity(onRequest: (outcome: RequestOutcome) => void = () => {}): Activity {
  const now = performance.now.bind(performance);
  const sourceOf = Function.prototype.call.bind(Function.prototype.toString) as (callback: unknown) => string;
  const open = new Map<unknown, Work>();
  let stimulus: Cause = { origin: 0, via: 'input', trail: [] };
  let running = stimulus;
  /** The causes that ran last and are still to be blamed, the latest first. */
  let lingering: { cause: Cause; until: number }[] = [];
  let depth = 0;
  let loopCount = 0;

  const current = (): Cause =>
    depth > 0 ? running : (lingering.find(({ until }) => now() < until)?.cause ?? stimulus);
  let microtasksLeft = 0;
  const countDown = (): void => {
    if (--microtasksLeft > 0) void Promise.resolve().then(countDown);
  };
  const resume = (cause: Cause, forMs?: number): void => {
    running = cause;
    const isFastLoop = cause.loop !== undefined && cause.loop.period < CAUSE_LINGERS_MS * 2;
    const until = now() + (forMs ?? (isFastLoop ? FAST_LOOP_LINGERS_MS : CAUSE_LINGERS_MS));
    lingering = [{ cause, until }, ...lingering.filter((earlier) => earlier.until > until)];
    if (!cause.loop) return;
    if (microtasksLeft <= 0) void Promise.resolve().then(countDown);
    microtasksLeft = MICROTASKS_FOLLOWED;
  };
  // Beside a fast loop some callback has always just run, so only work begun in its very task belongs to the loop.
  const enclosingLoop = (): Loop | undefined => (depth > 0 || microtasksLeft > 0 ? running.loop : undefined);
  const begin = (key: unknown, work: Omit<Work, 'startedAt'>): void => {
    open.set(key, { ...work, startedAt: now() });
  };
  const end = (key: unknown): void => {
    open.delete(key);
  };

  function causeOfCallback(callback: unknown, delay: number, repeats: boolean): Cause {
    const parent = current();
    // Closures are made anew each round, so a loop is known by its callback's source.
    const source = `${delay}:${sourceOf(callback).slice(0, 200)}`;
    const repeated = parent.trail.filter((earlier) => earlier === source).length;
    const fresh = (): Loop => ({ id: ++loopCount, startedAt: now(), period: delay });
    // Two equal waits in a row are often a sequence (`await sleep(300)` twice); a third is a loop.
    const isLoop = repeated >= 2 || roundsOf(parent.trail, source, /^[^:]*/) >= UNEVEN_ROUNDS;
    const loop = repeats ? fresh() : isLoop ? (parent.loop ?? fresh()) : enclosingLoop();
    const via = delay > SHORT_TIMER_MS || parent.via === 'long timer' ? 'long timer' : 'timer';
    return { origin: parent.origin, via, loop, trail: [...parent.trail.slice(1 - TRAIL_LENGTH), source] };
  }

  function trackCallbacks(name: 'setTimeout' | 'setInterval' | 'requestAnimationFrame'): () => void {
    const kind = name === 'requestAnimationFrame' ? 'frame' : 'timer';
    return intercept(window, name, (proceed, [callback, ...rest]) => {
      if (typeof callback !== 'function') return proceed(callback, ...rest);
      const delay = kind === 'frame' ? 0 : Number(rest[0]) || 0;
      const cause = causeOfCallback(callback, delay, name === 'setInterval');
      const id = proceed(
        function (this: unknown, ...args: unknown[]): unknown {
          running = cause;
          depth++;
          try {
            return Reflect.apply(callback, this, args);
          } finally {
            depth--;
            resume(cause);
            if (name !== 'setInterval') end(kind + id);
          }
        },
        ...rest,
      ) as number;
      begin(kind + id, { kind, label: String(cause.trail.at(-1)), delay, cause });
      return id;
    });
  }

  const trackCancel = (name: 'clearTimeout' | 'clearInterval' | 'cancelAnimationFrame'): (() => void) =>
    intercept(window, name, (proceed, args) => {
      end((name === 'cancelAnimationFrame' ? 'frame' : 'timer') + String(args[0]));
      return proceed(...args);
    });

  /** Returns what to call when the request is over. */
  function beginRequest(label: string): (outcome?: Omit<RequestOutcome, 'origin' | 'recurring'>) => void {
    const parent = current();
    const trail = [...parent.trail.slice(1 - TRAIL_LENGTH), label];
    // A request that is made again each time it is answered is a long poll.
    const isLongPoll = parent.via === 'request' && parent.trail.filter((earlier) => earlier === label).length >= 2;
    const fresh = (period: number): Loop => ({ id: ++loopCount, startedAt: now(), period });
    // With a query that moves on it may as well be pages being fetched, so it gets the time of a fast loop.
    const isUneven = parent.via === 'request' && roundsOf(parent.trail, label, /\?.*/) >= UNEVEN_ROUNDS;
    const loop = enclosingLoop() ?? (isLongPoll ? fresh(Infinity) : isUneven ? (parent.loop ?? fresh(0)) : undefined);
    const cause: Cause = {
      origin: parent.origin,
      via: parent.via === 'long timer' ? parent.via : 'request',
      loop,
      trail,
    };
    const key = {};
    begin(key, { kind: 'request', label, delay: 0, cause });
    return (outcome) => {
      end(key);
      resume(cause);
      if (outcome) onRequest({ ...outcome, origin: cause.origin, recurring: loop !== undefined });
    };
  }

  const absolute = (url: unknown): string => URL.parse?.(String(url), document.baseURI)?.href ?? String(url);
  const trackFetch = intercept(window, 'fetch', (proceed, args) => {
    const [input, init] = args as [RequestInfo | URL, RequestInit | undefined];
    const request = input instanceof Request ? input : undefined;
    const method = (init?.method ?? request?.method ?? 'GET').toUpperCase();
    const url = absolute(request?.url ?? input);
    const finish = beginRequest(`${method} ${url}`);
    return (proceed(...args) as Promise<Response>).then(
      (response) => {
        finish({ method, url, status: response.type === 'opaque' ? 200 : response.status, aborted: false });
        return response;
      },
      (error: unknown) => {
        finish({ method, url, status: 0, aborted: Boolean((init?.signal ?? request?.signal)?.aborted) });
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
      finish({ ...target, status: request.status, aborted: type === 'abort' });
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

  const undo = [
    ...(['setTimeout', 'setInterval', 'requestAnimationFrame'] as const).map(trackCallbacks),
    ...(['clearTimeout', 'clearInterval', 'cancelAnimationFrame'] as const).map(trackCancel),
    trackFetch,
    ...trackBodies,
    trackOpen,
    trackSend,
  ];

  return {
    mark(origin, forMs) {
      const cause: Cause = { origin, via: 'input', trail: [] };
      if (forMs === undefined) stimulus = cause;
      resume(cause, forMs);
    },
    cause() {
      const { origin, via, loop } = current();
      return { origin, via, loop: loop?.id };
    },
    isInLoop: () => enclosingLoop() !== undefined || (current().loop?.period ?? 0) > FAST_LOOP_MS,
    pending: () =>
      Array.from(open.values(), ({ kind, label, delay, startedAt, cause }) => ({
        kind,
        label,
        delay,
        dueIn: startedAt + delay - now(),
        origin: cause.origin,
        recurring: isEndless(cause.loop, now()),
        loopAge: now() - (cause.loop?.startedAt ?? now()),
      })),
    loops: () => [...new Set(Array.from(open.values(), ({ cause }) => cause.loop?.id ?? []).flat())],
    stop: () => undo.forEach((restore) => restore()),
  };
}
