// Records the pages that come into a tab, and tells each new page about the recording.
import type { StepInput } from '@witness/shared-schema';
import { mapStrings } from '@witness/shared-schema/secrets';
import type { Arrival, Hello, Welcome } from '../recording/messages.ts';
import type { Recording } from '../recording/model.ts';
import { followHistory, openStep, personSteps } from '../recording/navigation.ts';
import { withLeaveAccepted } from '../recording/leave-warning.ts';
import { addEntry, dropLastChecks, placeStep } from '../recording/reduce.ts';
import { enteredIn } from '@witness/shared-schema';
import { tellAllTabs } from './frames.ts';
import { addressWithVariables, valuesOf } from './secrets.ts';
import type { RecordedTab } from './session.ts';
import type { Live } from './state.ts';

/** A page that began to leave longer ago than this stayed after all, as after a download. */
const LEAVING_LIMIT_MS = 60_000;

export function lastGestureOf({ entries }: Recording): number {
  const last = entries.at(-1);
  return last?.answers ?? last?.id ?? 0;
}

/** Adds steps that the person made outside any page. */
export function addBrowserSteps(live: Live, tab: RecordedTab, steps: StepInput[], at = Date.now()): void {
  for (const made of steps) {
    const step =
      made.action === 'goto'
        ? mapStrings(made, (text, field) => (field === 'action' ? text : addressWithVariables(live, text)))
        : made;
    const id = Math.max(at, (live.recording.entries.at(-1)?.id ?? 0) + 0.01);
    const placed = placeStep(step, { tab: live.session.tabs.indexOf(tab), frame: [] });
    live.recording = addEntry(live.recording, { id, step: placed });
    tellAllTabs(live.session, { command: 'gesture-began', id, document: '' });
  }
}

/** A move within a document. */
export function move(live: Live, tab: RecordedTab, arrival: Arrival): void {
  if (arrival.byPerson && !live.session.paused) {
    addBrowserSteps(live, tab, personSteps(tab.history, arrival, live.recording.settings.base ?? ''));
  }
  tab.history = followHistory(tab.history, arrival);
}

/** A new top document. One that its page, or a redirect, brought adds no step: it is the last gesture's effect. */
export function arrive(
  live: Live,
  tab: RecordedTab,
  { arrival, environment, isOpenedByPage, hasReferrer, at }: Hello,
): void {
  const { session } = live;
  if (live.recording.entries.length === 0) {
    const given = live.recording.settings;
    // A phone lays out a page wider than its screen, so the page can't tell a device's viewport.
    const viewport = given.device ? given.viewport : environment.viewport;
    const settings = { ...given, base: new URL(arrival.url).origin, ...environment, viewport };
    live.recording = { ...live.recording, settings };
  }
  const base = live.recording.settings.base ?? '';
  // A frame of another site that takes the whole tab somewhere raises no event in the page that it replaces.
  const isLinked = hasReferrer && (arrival.how === 'push' || arrival.how === 'replace');
  const isByPage =
    isLinked || Date.now() - (tab.leavingAt ?? 0) < LEAVING_LIMIT_MS || (isOpenedByPage && tab.history.at < 0);
  live.recording = withLeaveAccepted(live.recording, at);
  if (session.isStarting) addBrowserSteps(live, tab, [openStep(arrival.url, base)], at);
  else if (isByPage) live.recording = dropLastChecks(live.recording, `${session.tabs.indexOf(tab)}/`);
  else if (!session.paused) addBrowserSteps(live, tab, personSteps(tab.history, arrival, base), at);
  if (!isByPage) tab.departure = undefined;
  if (isByPage || session.isStarting || session.paused || arrival.how !== 'reload') tab.beforeReload = undefined;
  session.isStarting = false;
  Object.assign(tab, { history: followHistory(tab.history, arrival), leavingAt: undefined, isHeard: true, frames: {} });
}

export function welcome(
  { session, recording, secrets }: Live,
  tab: RecordedTab,
  frame: string[],
  origin?: string,
): Welcome {
  const { entries, settings } = recording;
  const isReload = entries.at(-1)?.step.action === 'reload';
  const sinceLoad = entries.slice(entries.slice(0, -1).findLastIndex(({ step }) => step.action === 'goto') + 1);
  return {
    base: settings.base ?? '',
    paused: session.paused,
    driven: session.driven,
    gesture: lastGestureOf(recording),
    isFirstPage: entries.at(-1)?.step.action === 'goto',
    isUsedFrame: entries.some(({ step }) => 'frame' in step && step.frame?.join() === frame.join()),
    typed: entries.flatMap(({ step }) => enteredIn(step) ?? []),
    from: tab.departure,
    beforeReload: tab.beforeReload,
    earlierChecks: isReload
      ? sinceLoad.flatMap(({ checks }) => checks.flatMap(({ step, off }) => (off ? [] : step)))
      : [],
    secrets: origin === URL.parse(settings.base ?? '')?.origin ? valuesOf(secrets) : [],
  };
}
