// Takes the reports of recorded pages, and adds them to the recording.
import { enteredIn } from '@witness/shared-schema';
import type { Browser } from 'wxt/browser';
import type { PageMessage, PageReport, Welcome } from '../recording/messages.ts';
import { addWarning, dropLastChecks, reduce } from '../recording/reduce.ts';
import { scrub } from '../recording/scrub.ts';
import { arrive, move, welcome } from './navigations.ts';
import { noteError } from './errors.ts';
import { nameFrame, tellAllTabs } from './frames.ts';
import { keepSecret, maskOf, withVariable } from './secrets.ts';
import { newTab, type RecordedTab } from './session.ts';
import { type Live, withLive } from './state.ts';
import { noteTraffic, writeTrafficChecks } from './traffic.ts';

function tabOf(
  live: Live,
  { id, openerTabId }: Browser.tabs.Tab,
  { report, framePath }: PageMessage,
): RecordedTab | undefined {
  const { session } = live;
  const known = session.tabs.find((tab) => tab.id === id);
  if (known || id === undefined || report.type !== 'hello' || framePath.length > 0) return known;
  if (!session.tabs.some((tab) => tab.id === openerTabId) && !report.isOpenedByPage) {
    const message =
      'A window was opened apart from the recorded one, and nothing in it is recorded. Go on in the first one.';
    if (session.ownsBrowser) live.recording = addWarning(live.recording, { kind: 'unreplayable', message });
    return undefined;
  }
  session.tabs.push({ ...newTab(id), leavingAt: session.spawned.includes(id) ? Date.now() : undefined });
  return session.tabs.at(-1);
}

/** Keeps track of the tab; true when there is nothing more to the report. */
function noteInSession(live: Live, tab: RecordedTab, report: PageReport, isTop: boolean): boolean {
  if (report.type === 'secret') {
    keepSecret(live, report.id, report.secret);
  } else if (report.type === 'leaving') {
    if (isTop) Object.assign(tab, { leavingAt: Date.now(), departure: report.departure });
  } else if (report.type === 'unloading') {
    tab.beforeReload = report.words;
  } else if (report.type === 'entered-frame') {
    const isHeard = Object.values(tab.frames).some(
      ({ selectors, frameId }) => frameId !== 0 && [report.selector, undefined].includes(selectors.at(-1)),
    );
    const message = `Witness is not allowed in the frame ${report.selector}, so nothing in it is recorded. Allow its site, and record again.`;
    if (!isHeard && !live.session.paused)
      live.recording = addWarning(live.recording, { kind: 'unreplayable', message });
  } else if (report.type === 'moved') {
    if (isTop) move(live, tab, report.arrival);
  } else return live.session.paused && report.type !== 'checks';
  return true;
}

const withVariables = (live: Live, report: PageReport): PageReport =>
  'step' in report && 'id' in report && report.step
    ? ({ ...report, step: withVariable(live, report.id, report.step) } as PageReport)
    : report;

async function takeReport(live: Live, tab: RecordedTab, message: PageMessage, report: PageReport): Promise<void> {
  const { document, framePath } = message;
  const frame = tab.frames[document];
  if (!frame || noteInSession(live, tab, report, framePath.length === 0)) return;
  if (report.type === 'gesture' || report.type === 'amend') {
    const typed = report.step && enteredIn(report.step);
    tellAllTabs(live.session, { command: 'gesture-began', id: report.id, document, typed });
  }
  if (report.type === 'gesture' && framePath.length === 0) tab.leavingAt = undefined;
  if (framePath.length > 0 && (report.type === 'gesture' || (report.type === 'checks' && report.checks.length > 0))) {
    frame.selectors = (await nameFrame(tab.id, framePath)) ?? frame.selectors;
    if (frame.selectors.length === 0) {
      const message = 'A frame that Witness cannot find from its page was used, and that was not recorded.';
      if (report.type === 'gesture') live.recording = addWarning(live.recording, { kind: 'unreplayable', message });
      return;
    }
  }
  const number = live.session.tabs.indexOf(tab);
  const origin = { source: `${number}/${document}`, tab: number, frame: frame.selectors };
  live.recording = reduce(live.recording, scrub(report, maskOf(live.secrets)), origin);
  if (noteTraffic(report)) writeTrafficChecks(live);
}

/** Takes a message from a content script. A hello is answered. */
export async function receive(
  message: PageMessage,
  sender: Browser.runtime.MessageSender,
): Promise<Welcome | undefined> {
  return withLive(async (live) => {
    const { report, document, framePath } = message;
    // A prerendered page is not the tab's yet; it says hello again when it is shown.
    const tab = sender.tab && sender.documentLifecycle !== 'prerender' ? tabOf(live, sender.tab, message) : undefined;
    if (!tab) return undefined;
    if (report.type === 'internal-error') return void noteError(maskOf(live.secrets)(report.message));
    if (report.type !== 'hello') return void (await takeReport(live, tab, message, withVariables(live, report)));

    if (framePath.length === 0) arrive(live, tab, report);
    else if (live.session.isStarting) return undefined;
    for (const [other, { frameId }] of Object.entries(tab.frames)) {
      if (frameId !== sender.frameId) continue;
      live.recording = dropLastChecks(live.recording, `${live.session.tabs.indexOf(tab)}/${other}`);
      delete tab.frames[other];
    }
    const selectors = framePath.length > 0 ? await nameFrame(tab.id, framePath) : [];
    tab.frames[document] = { frameId: sender.frameId ?? 0, selectors: selectors ?? [] };
    return welcome(live, tab, selectors ?? [], sender.origin);
  });
}
