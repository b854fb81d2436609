import type { StepInput } from '@witness/shared-schema';
import type { Browser } from 'wxt/browser';
import { variableOfField } from '../recording/hide-secret.ts';
import type { PageMessage, PageReport, Welcome } from '../recording/messages.ts';
import { addWarning, dropLastChecks, reduce } from '../recording/reduce.ts';
import { scrub, secretFinder } from '../recording/scrub.ts';
import { typedIn } from '@witness/shared-schema';
import { arrive, move, welcome } from './navigations.ts';
import { noteError } from './errors.ts';
import { nameFrame, tellAllTabs } from './frames.ts';
import { newTab, type RecordedTab } from './session.ts';
import { type Live, withLive } from './state.ts';

/** By variable. In memory alone: they are here to be kept out of what the next page reports. */
const secrets = new Map<string, string>();

export const keepSecret = (name: string, value: string): void => void secrets.set(name, value);
export const knownSecrets = (): RegExp | undefined => secretFinder(secrets.values());
export const forgetSecrets = (): void => secrets.clear();

function tabOf(
  { session }: Live,
  { id, openerTabId }: Browser.tabs.Tab,
  { report, framePath }: PageMessage,
): RecordedTab | undefined {
  const known = session.tabs.find((tab) => tab.id === id);
  if (known || id === undefined || report.type !== 'hello' || framePath.length > 0) return known;
  if (!session.tabs.some((tab) => tab.id === openerTabId) && !report.isOpenedByPage) return undefined;
  session.tabs.push({ ...newTab(id), leavingAt: session.spawned.includes(id) ? Date.now() : undefined });
  return session.tabs.at(-1);
}

/** Keeps track of the tab; true when there is nothing more to the report. */
function noteInSession(live: Live, tab: RecordedTab, report: PageReport, isTop: boolean): boolean {
  if (report.type === 'secret') {
    secrets.set(report.name, report.value);
    if (report.field && !live.session.secretFields.includes(report.field)) live.session.secretFields.push(report.field);
  } else if (report.type === 'leaving') {
    if (isTop) Object.assign(tab, { leavingAt: Date.now(), texts: report.texts });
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

/** The page doesn't know of a field that was marked as secret in the panel, and goes on reporting what is typed. */
function maskMarkedField({ recording }: Live, report: PageReport): PageReport {
  if ((report.type !== 'gesture' && report.type !== 'amend') || !report.step) return report;
  const [text, env] = [typedIn(report.step), variableOfField(recording, report.id, report.step)];
  if (!text || !env) return report;
  secrets.set(env, text);
  return { ...report, step: { ...report.step, text: undefined, env } as StepInput };
}

async function takeReport(live: Live, tab: RecordedTab, message: PageMessage, report: PageReport): Promise<void> {
  const { document, framePath } = message;
  const frame = tab.frames[document];
  if (!frame || noteInSession(live, tab, report, framePath.length === 0)) return;
  if (report.type === 'gesture' || report.type === 'amend') {
    const typed = report.step && typedIn(report.step);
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
  live.recording = reduce(live.recording, scrub(report, secretFinder(secrets.values())), origin);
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
    if (report.type === 'internal-error') return void noteError(report.message.replace(knownSecrets() ?? /$^/, '*'));
    if (report.type !== 'hello') return void (await takeReport(live, tab, message, maskMarkedField(live, report)));

    if (framePath.length === 0) {
      const url = report.arrival.url.replace(secretFinder(secrets.values()) ?? /$^/, '');
      arrive(live, tab, { ...report, arrival: { ...report.arrival, url } });
    } else if (live.session.isStarting) return undefined;
    for (const [other, { frameId }] of Object.entries(tab.frames)) {
      if (frameId !== sender.frameId) continue;
      live.recording = dropLastChecks(live.recording, `${live.session.tabs.indexOf(tab)}/${other}`);
      delete tab.frames[other];
    }
    const selectors = framePath.length > 0 ? await nameFrame(tab.id, framePath) : [];
    tab.frames[document] = { frameId: sender.frameId ?? 0, selectors: selectors ?? [] };
    return welcome(live, tab, selectors ?? []);
  });
}
