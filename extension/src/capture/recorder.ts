// The recorder's content script: connects input capture, the watcher and the service worker in one document.
import { FloodLimit } from './flood-limit.ts';
import { browser } from 'wxt/browser';
import { connectHooks } from '../hooks/connect.ts';
import type { Context } from '../page/watcher/check-writer.ts';
import { Watcher } from '../page/watcher/watcher.ts';
import type { FrameCommand, Hello, PageMessage, PageReport, Welcome } from '../recording/messages.ts';
import { scrub } from '../recording/scrub.ts';
import { enteredIn } from '@witness/shared-schema';
import { frameElementAt, ownFramePath } from './frames.ts';
import { Gestures } from './gestures.ts';
import { captureInput } from './input.ts';
import { currentArrival, followNavigation } from './navigation.ts';
import { handleHookEvent } from './hook-events.ts';
import { overlay } from './overlay.ts';
import { Secrets } from './secrets.ts';
import { subPathOfPage } from './sub-path.ts';
import { RecordedErrors } from './recorded-errors.ts';
import { RecordedFindings } from './recorded-findings.ts';

/** How long the last gesture's effects are waited for when recording stops. */
const FINISHING_MS = 4000;
/** The message was delivered, but its document was left before the reply came. */
const UNHEARD = /message (channel|port) (is )?closed/;

function hello(how?: 'traverse'): Hello {
  const environment = {
    viewport: { width: innerWidth, height: innerHeight },
    colorScheme: matchMedia('(prefers-color-scheme: dark)').matches ? ('dark' as const) : ('light' as const),
    locale: navigator.language,
    timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
  return {
    type: 'hello',
    at: Date.now(),
    arrival: currentArrival(how),
    environment,
    isOpenedByPage: Boolean(window.opener),
    hasReferrer: document.referrer !== '',
  };
}

/** Wires the recorder into one document. It starts at once, so as to miss nothing, and stops if the worker declines it. */
export function startRecorder(): void {
  const stopping = new AbortController();
  const { signal } = stopping;
  const documentId = Math.random().toString(36).slice(2);
  const state = { paused: false, driven: false, isInputScripted: false, isChecked: true, isLoadReported: false };
  const scriptUrl = `chrome-extension://${browser.runtime.id}/recorder.js`;
  const secrets = new Secrets(send);
  const typedHere = new Map<number, string>();
  let welcome: Welcome | undefined;
  let delivered: Promise<unknown> = Promise.resolve();

  const context: Context = {
    base: location.origin,
    get typed() {
      return [...(welcome?.typed ?? []), ...typedHere.values()];
    },
    isSecret: secrets.isSecret,
    holdsSecret: secrets.holdsSecret,
    isForeign: (element) => overlay().hosts.has(element) || gestures.interruptions.is(element),
  };

  const reportedErrors = new Set<string>();
  function reportError(error: unknown): void {
    const message = String(error);
    if (reportedErrors.has(message)) return;
    reportedErrors.add(message);
    send({ type: 'internal-error', message });
  }
  // Whatever a listener, a timer or an observer of this script throws. Promises are not heard of here, so each has a catch.
  addEventListener('error', ({ error, filename }) => void (filename === scriptUrl && reportError(error)), { signal });

  // Sending fails when the extension has been reloaded or removed, and then there is nobody to tell.
  const post = async (report: PageMessage['report']): Promise<Welcome | undefined> =>
    browser.runtime
      .sendMessage({ document: documentId, framePath: ownFramePath(), report } satisfies PageMessage)
      .catch((error: unknown) => void (browser.runtime?.id && !UNHEARD.test(String(error)) && reportError(error)));

  const floods = new FloodLimit();
  function send(given: PageReport): void {
    const report = floods.thin(given);
    if (signal.aborted || !report) return;
    if (report.type === 'gesture' || report.type === 'amend' || report.type === 'answer') {
      const typed = report.step && enteredIn(report.step);
      if (typed) typedHere.set(report.id, typed);
      state.isChecked = true;
    }
    delivered = post(scrub(report, secrets.masks.wildcard));
    if (report.type === 'view') findings?.atView();
  }

  const activity = connectHooks((event) => {
    if (!state.paused) handleHookEvent({ gestures, secrets, errors, state }, event);
  });
  const watcher = new Watcher(activity, context, {
    report(report) {
      if (welcome && state.isChecked && !state.paused) send({ type: 'checks', ...report });
      if (welcome && window === top && !state.isLoadReported)
        send({ type: 'loaded', title: document.title, subPath: subPathOfPage() });
      state.isLoadReported ||= welcome !== undefined;
    },
    onView: window === top ? (report) => welcome && !state.paused && send({ type: 'view', ...report }) : undefined,
    onError: reportError,
    onTrigger({ kind, element }) {
      if (state.paused || overlay().onInput) return;
      if (kind === 'hover') hovers.recordRest(element);
      else scrolls.record(element);
    },
  });
  const gestures: Gestures = new Gestures(watcher, send);
  const errors = new RecordedErrors(
    send,
    () => ({ base: context.base, circumstances: watcher.writer.circumstances() }),
    signal,
  );
  const findings =
    window === top
      ? new RecordedFindings({
          send,
          circumstances: () => watcher.writer.circumstances(),
          onError: reportError,
          signal,
        })
      : undefined;
  gestures.beforeEach.push(() => findings?.beforeGesture());
  const { hovers, scrolls } = captureInput({ activity, gestures, secrets, errors, state, signal });
  followNavigation(gestures, signal);

  function stop(): void {
    stopping.abort();
    watcher.stop();
    secrets.stop();
    activity.stop();
    browser.runtime?.onMessage.removeListener(runCommand);
  }

  async function greet(how?: 'traverse'): Promise<void> {
    welcome = (await post(hello(how))) ?? undefined;
    if (!welcome) return stop();
    const isApp = window === top || origin === welcome.base || welcome.isUsedFrame;
    Object.assign(state, { paused: welcome.paused, driven: welcome.driven, isChecked: isApp });
    context.base = welcome.base;
    context.landing =
      window === top || !welcome.isFirstPage ? { ...welcome, isRestored: how !== undefined } : undefined;
    secrets.earlier = welcome.secrets;
    watcher.attributeLoad(welcome.gesture, how !== undefined);
  }

  function runCommand(message: FrameCommand, _sender: unknown, answer: (value?: string) => void): boolean {
    if (message.command === 'gesture-began' && message.document !== documentId) {
      if (message.typed) typedHere.set(message.id, message.typed);
      // Until the welcome, this may be the very step that brought the document.
      if (welcome && message.id > watcher.current.gesture.id) {
        gestures.last = undefined;
        watcher.beginElsewhere(message.id);
      }
    } else if (message.command === 'name-frame') {
      const element = frameElementAt(message.framePath);
      if (element) answer(gestures.name(element).selector);
    } else if (message.command === 'set-paused') {
      gestures.prepare();
      gestures.last = undefined;
      state.paused = message.paused;
      watcher.begin({ id: gestures.nextId(), kind: 'elsewhere' });
    } else if (message.command === 'ping') {
      answer();
    } else if (message.command === 'finish') {
      for (const finish of gestures.beforeEach) finish();
      void watcher
        .settled(floods.hasEndlessDialogs ? 0 : FINISHING_MS)
        .then(() => findings?.atEnd())
        .catch(reportError)
        .then(() => delivered)
        .finally(() => (stop(), answer()));
      return true;
    }
    return false;
  }

  browser.runtime.onMessage.addListener(runCommand);
  addEventListener(
    'pageshow',
    ({ persisted, isTrusted }) => void (persisted && isTrusted && greet('traverse').catch(reportError)),
    {
      signal,
    },
  );
  if ((document as { prerendering?: boolean }).prerendering)
    document.addEventListener('prerenderingchange', () => void greet().catch(reportError), { signal });
  else greet().catch(reportError);
}
