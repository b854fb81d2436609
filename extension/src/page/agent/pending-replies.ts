// Tracks the replies that a page awaits from workers, sockets, streams and IndexedDB.
import { intercept } from '../activity/intercept.ts';
import type { Activity } from '../activity/track.ts';
import { now } from './clock.ts';

/** Many messages get no reply, so each is waited for only this long. */
const REPLY_PATIENCE_MS = 1200;
/** A service worker may fill a large cache before it takes over. This is under a step's timeout. */
const ACTIVATION_PATIENCE_MS = 4000;
const SLOW_CRYPTO = ['deriveBits', 'deriveKey', 'generateKey', 'digest', 'encrypt', 'decrypt'] as const;

/**
 * Follows what a page waits for that is no timer and no request: a worker, a socket, a stream, its database, a task.
 * Returns the function that names what is still awaited.
 */
export function watchReplies(activity: Activity): () => string[] {
  const awaited = new Map<object, { label: string; until: number }>();

  /** With `needsInput`, work that the page begins by itself is not awaited. */
  function begin(source: object, label: string, needsInput = false): (() => void) | undefined {
    if (activity.isInLoop() || (needsInput && activity.cause().origin === 0)) return undefined;
    awaited.set(source, { label, until: now() + REPLY_PATIENCE_MS });
    return () => void awaited.delete(source);
  }

  function until(target: unknown, events: string[], label: string): void {
    const end = awaited.has(target as object) ? undefined : begin(target as object, label);
    if (end) for (const type of events) (target as EventTarget).addEventListener(type, end, { once: true });
  }

  const afterCall = <Host extends object>(
    host: Host,
    name: keyof Host,
    follow: (result: unknown, self: object) => void,
  ): unknown =>
    intercept(host, name, (proceed, args, self) => {
      const result = proceed(...args);
      follow(result, self as object);
      return result;
    });

  // The page gets the derived promise, so that a rejection which it doesn't handle is still reported.
  const followPromise = <Host extends object>(host: Host, name: keyof Host, label: string): unknown =>
    intercept(host, name, (proceed, args) => {
      const result = proceed(...args) as Promise<unknown>;
      const end = begin(result, label, true);
      return end ? result.finally(end) : result;
    });

  let isInTask = false;
  /** A task that another one schedules may be a round of a loop, so only the first is awaited. */
  function followTask(proceed: (...args: unknown[]) => unknown, [task, ...rest]: unknown[]): unknown {
    if (typeof task !== 'function') return proceed(task, ...rest);
    const end = isInTask ? undefined : begin({}, 'a scheduled task', true);
    const run = (...args: unknown[]): unknown => {
      end?.();
      isInTask = true;
      try {
        return task(...args);
      } finally {
        isInTask = false;
      }
    };
    return proceed(run, ...rest);
  }

  /** Once it is active, a service worker may reload the page or answer its requests. */
  async function followActivation(registering: Promise<ServiceWorkerRegistration>): Promise<ServiceWorkerRegistration> {
    awaited.set(registering, { label: 'a service worker that is activating', until: now() + ACTIVATION_PATIENCE_MS });
    const end = (): void => void awaited.delete(registering);
    registering.catch(end);
    const registration = await registering;
    const worker = registration.installing ?? registration.active;
    const endIfDone = (): void => void (!/^(installing|installed|activating)$/.test(worker?.state ?? '') && end());
    worker?.addEventListener('statechange', endIfDone);
    endIfDone();
    return registration;
  }

  afterCall(Worker.prototype, 'postMessage', (_, worker) => until(worker, ['message'], "a worker's reply"));
  afterCall(WebSocket.prototype, 'send', (_, socket) => until(socket, ['message'], "a socket's reply"));
  afterCall(IDBFactory.prototype, 'open', (request) => until(request, ['success', 'error'], 'IndexedDB'));
  afterCall(IDBDatabase.prototype, 'transaction', (work) => until(work, ['complete', 'abort'], 'IndexedDB'));
  followPromise(ReadableStream.prototype, 'pipeTo', 'a stream');
  // These are missing from some browsers, or from pages that are not secure.
  for (const name of crypto.subtle ? SLOW_CRYPTO : []) followPromise(SubtleCrypto.prototype, name, 'cryptography');
  if ('ServiceWorkerContainer' in window) {
    intercept(ServiceWorkerContainer.prototype, 'register', (proceed, args) =>
      followActivation(proceed(...args) as Promise<ServiceWorkerRegistration>),
    );
  }
  if ('requestIdleCallback' in window) intercept(window, 'requestIdleCallback', followTask);
  const { scheduler } = globalThis as { scheduler?: object };
  if (scheduler) intercept(Object.getPrototypeOf(scheduler) as { postTask(): unknown }, 'postTask', followTask);

  return () => {
    for (const [source, reply] of awaited) if (now() > reply.until) awaited.delete(source);
    return Array.from(awaited.values(), ({ label }) => label);
  };
}
