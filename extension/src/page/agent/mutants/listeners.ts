// Wraps a page's event listeners, so that `strength` can list them and disable one.
import { digest } from '@witness/shared-schema/evidence';
import { intercept } from '../../activity/intercept.ts';

export interface Listener {
  /** The same in every run. */
  key: string;
  type: string;
  /** What it listens on, such as `#save` or `the document`. */
  holder: string;
  /** It listens further up than where the event happened, or in the capturing phase. */
  isDelegated: boolean;
  /** Where it was added. An attribute's listener has no line. */
  url: string;
  line?: number;
}

/** Says whether the listener may run. */
export type Gate = (listener: Listener) => boolean;

type Place = Pick<Listener, 'url' | 'line'>;

/** Without these the page never starts, which tells nothing about a spec. */
const LIFECYCLE =
  /^(DOMContentLoaded|load|readystatechange|page(show|hide)|(before)?unload|error|unhandledrejection|visibilitychange)$/;
/** The events for which `onclick` and its like are looked for. */
const HANDLER_TYPES =
  `click dblclick contextmenu input change submit reset keydown keyup keypress mousedown mouseup mouseover
  mouseenter pointerdown pointerup blur focus paste dragstart drop scroll wheel toggle close hashchange popstate`.split(
    /\s+/,
  );
const FRAME = /([a-z][\w-]*:\/\/\S+?):(\d+):\d+/g;
/** A row's `onclick="remove(1735115000000)"` holds another id in every run. */
const FRESH_ID = /\b(?=[\w-]*\d)[\w-]{6,}/g;
/** React gives every clickable element such a handler. */
const DOES_NOTHING = /^(function\s*[\w$]*)?\s*\(\)\s*(=>)?\s*\{\s*\}$/;
const PLAYWRIGHT = /InjectedScript|HitTargetInterceptors/;
const LIBRARY = /node_modules|[./-]min\.js|vendor|jquery/i;

const placesOn = (stack = ''): Place[] =>
  Array.from(stack.matchAll(FRAME), ([, url = '', line]) => ({ url, line: Number(line) }));

/** Chromium gives the runner's scripts no address. Firefox gives them the page's. */
const isOwnCodePlaced = placesOn(new Error().stack).length > 0;

/** The app's own line on the stack, under this many frames of our own. Playwright's own listeners have none. */
function caller(ownFrames: number): Place | undefined {
  const { stack = '' } = new Error();
  const places = PLAYWRIGHT.test(stack) ? [] : placesOn(stack).slice(isOwnCodePlaced ? ownFrames : 0);
  return places.find(({ url }) => !LIBRARY.test(url)) ?? places[0];
}

function nameOf(holder: EventTarget): string {
  if (holder === window || holder === document) return holder === window ? 'the window' : 'the document';
  const { id, localName, classList } = (
    (holder as ShadowRoot).host?.localName ? (holder as ShadowRoot).host : holder
  ) as Element;
  return typeof id === 'string' && id ? `#${id}` : [localName, classList?.[0]].filter(Boolean).join('.');
}

/** Puts a gate before each of the page's listeners on a node or the window. Must run before the page's scripts. */
export function gateListeners(gate: Gate): void {
  const listen = window.addEventListener.bind(window);
  const guards = new WeakSet<object>();

  function guard(original: EventListenerOrEventListenerObject, place: Place, captures: boolean): EventListener {
    const handle = typeof original === 'function' ? original : (event: Event): void => original.handleEvent(event);
    let code: string | undefined;
    const guarded = new Proxy(handle, {
      apply(target, self: unknown, args: [Event?]) {
        const [event] = args;
        const holder = event?.currentTarget;
        if (!holder || DOES_NOTHING.test(Function.prototype.toString.call(handle)))
          return Reflect.apply(target, self, args);
        code ??= digest(`${Function.prototype.toString.call(handle).replaceAll(FRESH_ID, '')}${place.line}${captures}`);
        const key = [event.type, (holder as Node).nodeName, code].join(' ');
        const isDelegated = captures || !event.composedPath().slice(0, 3).includes(holder);
        const mayRun = gate({ key, type: event.type, holder: nameOf(holder), isDelegated, ...place });
        return mayRun ? Reflect.apply(target, self, args) : undefined;
      },
    });
    guards.add(guarded);
    return guarded;
  }

  // One guard for a listener, so that adding it twice and removing it work as before.
  const added = [new WeakMap<object, EventListener>(), new WeakMap<object, EventListener>()];
  const capturesBy = (options: unknown): boolean =>
    Boolean(typeof options === 'object' ? (options as AddEventListenerOptions | null)?.capture : options);
  intercept(EventTarget.prototype, 'addEventListener', (proceed, args, self = window) => {
    const [type, listener, options] = args as [string, EventListener | null, unknown];
    const isOnPage = self === window || self instanceof Node;
    if (!isOnPage || Object(listener) !== listener || LIFECYCLE.test(type)) return proceed(...args);
    const known = added[Number(capturesBy(options))]!;
    const place = known.has(listener!) ? undefined : caller(3);
    if (place) known.set(listener!, guard(listener!, place, capturesBy(options)));
    return proceed(...args.with(1, known.get(listener!) ?? listener));
  });
  intercept(EventTarget.prototype, 'removeEventListener', (proceed, args) => {
    const guarded = added[Number(capturesBy(args[2]))]!.get(args[1] as object);
    if (guarded) proceed(...args.with(1, guarded));
    return proceed(...args);
  });

  // An attribute's handler is set without a call, so handlers are guarded as their event sets out.
  const setAt = new WeakMap<object, Place | undefined>();
  for (const type of HANDLER_TYPES) {
    const name = `on${type}`;
    for (const host of [HTMLElement.prototype, SVGElement.prototype, Document.prototype, window]) {
      const { set, ...rest } = Object.getOwnPropertyDescriptor(host, name) ?? {};
      if (!set) continue;
      const apply = (target: typeof set, self: unknown, [handler]: unknown[]): void => {
        if (typeof handler === 'function' && !setAt.has(handler)) setAt.set(handler, caller(2));
        target.call(self, handler);
      };
      Object.defineProperty(host, name, { ...rest, set: new Proxy(set, { apply }) });
    }
    const guardHandlers = (event: Event): void => {
      for (const holder of event.composedPath() as unknown as Record<string, unknown>[]) {
        const handler = holder[name] as EventListener | null;
        if (typeof handler !== 'function' || guards.has(handler)) continue;
        holder[name] = guard(handler, setAt.get(handler) ?? { url: location.href }, false);
      }
    };
    listen(type, guardHandlers, { capture: true, passive: true });
  }
}
