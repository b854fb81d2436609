// Causes of a failure that come from the page's log of errors.
import type { PageEvent } from '@witness/shared-schema';
import { describeEvent } from '../page-log.ts';
import type { Session } from '../session.ts';

const EVENTS_NAMED = 4;
const LEADS: Record<PageEvent['kind'], string> = {
  pageerror: 'the page threw ',
  network: '',
  console: 'the console logged ',
  dialog: '',
};

/** The exceptions, failed requests, console errors and stray dialogs since the last gesture, unless `detail` has them. */
export function eventCauses({ log, gestures, traffic }: Session, detail: string): string[] {
  const { number, logged = 0 } = gestures.at(-1) ?? {};
  const fresh = log.events.slice(logged).filter(({ ignored, message }) => !ignored && !detail.includes(message));
  // An exception while the page loaded is why its buttons are dead, however long ago that was.
  const earlier = log.events.slice(0, logged).filter(({ kind, ignored }) => !ignored && kind === 'pageerror');
  const isEcho = ({ kind, url }: PageEvent): boolean =>
    traffic.brokenAssets.has(url ?? '') ||
    (kind === 'console' && log.events.some((other) => other.kind === 'network' && other.url === url));
  const say = (when: string, event: PageEvent): string =>
    event.kind === 'dialog' ? event.message : `${when}, ${LEADS[event.kind]}${describeEvent(event)}.`;
  const causes = [
    ...[...traffic.brokenAssets].flatMap(([url, cause]) => (detail.includes(url) ? [] : cause)),
    ...Object.keys(LEADS)
      .flatMap((kind) => fresh.filter((event) => event.kind === kind && !isEcho(event)))
      .map((event) => say(number ? `Since step ${number}` : 'Meanwhile', event)),
    ...earlier.map((event) => say('Earlier', event)),
  ];
  return [...new Set(causes)].slice(0, EVENTS_NAMED);
}
