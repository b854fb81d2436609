// Wraps a built-in method without the page being able to tell.

const { apply, construct } = Reflect;

type Method = (...args: never[]) => unknown;

/**
 * Wraps a built-in method. A proxy keeps its name, length and native look, so the page can't tell.
 * Returns the undo, which leaves the method alone if the page has wrapped it since.
 */
export function intercept<Host extends object, Name extends keyof Host>(
  host: Host,
  name: Name,
  around: (proceed: (...args: unknown[]) => unknown, args: unknown[], self: unknown) => unknown,
): () => void {
  const original = host[name] as Method | undefined;
  if (typeof original !== 'function') return () => {};
  const wrapped = new Proxy(original, {
    apply: (target, self, args: unknown[]) => around((...passed) => apply(target, self, passed), args, self),
  });
  host[name] = wrapped as Host[Name];
  return () => {
    if (host[name] === wrapped) host[name] = original as Host[Name];
  };
}

/** Hands `follow` each object that the page makes with a built-in constructor. Returns the undo. */
export function followInstances<Name extends 'WebSocket' | 'EventSource' | 'Notification'>(
  name: Name,
  follow: (instance: InstanceType<(typeof globalThis)[Name]>) => void,
): () => void {
  const original = globalThis[name];
  if (typeof original !== 'function') return () => {};
  const wrapped = new Proxy(original, {
    construct(target, args, subclass) {
      const instance = construct(target, args, subclass) as InstanceType<(typeof globalThis)[Name]>;
      follow(instance);
      return instance;
    },
  });
  Object.assign(globalThis, { [name]: wrapped });
  return () => void (globalThis[name] === wrapped && Object.assign(globalThis, { [name]: original }));
}
