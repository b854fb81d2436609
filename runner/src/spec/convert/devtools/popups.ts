// Numbers a flow's popups as tabs. A flow names a popup by its address at the time, so the name changes as it navigates.
import type { FlowStep } from './flow.ts';

interface Popup {
  tab: number;
  address: string;
  /** Where its last step led, if the flow says. */
  next?: string;
}

const destinationOf = ({ type, url, assertedEvents = [] }: FlowStep): string | undefined =>
  type === 'navigate' ? url : assertedEvents.findLast((event) => event.type === 'navigation')?.url;

/** The tab of each step. The main one has no number. */
export function tabsOf(steps: FlowStep[]): (number | undefined)[] {
  const lastUse = new Map(steps.map(({ target }, index) => [target, index]));
  const open = new Set<Popup>();
  let opened = 0;
  let previous: Popup | undefined;

  function popupAt(address: string, index: number): Popup {
    const known = [...open].find((popup) => popup.address === address || popup.next === address);
    if (known) return known;
    // A redirect or a script took the last step's popup here, unless that is still used where it was.
    if (previous && (previous.next !== undefined || lastUse.get(previous.address)! < index)) return previous;
    return { tab: ++opened, address };
  }

  return steps.map((step, index) => {
    const { type, target = 'main' } = step;
    // It makes no step, and may come from the page that its key led to.
    if (type === 'keyUp') return undefined;
    if (target === 'main') return (previous = undefined);
    const popup = Object.assign(popupAt(target, index), { address: target, next: destinationOf(step) });
    previous = type === 'close' ? undefined : popup;
    if (previous) open.add(popup);
    else open.delete(popup);
    return popup.tab;
  });
}
