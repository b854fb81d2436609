// Reaches the recorded page from the panel, to pick or highlight an element there.
import { escapePattern, type StepInput } from '@witness/shared-schema';
import { type Browser, browser } from 'wxt/browser';
import { PICKER_PORT, type PickerCommand } from '../picker/messages.ts';
import { selectorOf } from '../recording/edits.ts';
import type { Recording } from '../recording/model.ts';
import type { Session } from '../worker/session.ts';
import { siteOf } from './site/start.ts';
import type { ActiveTab } from './use-active-tab.ts';

/** The tab in view, as a recording knows it. */
export interface PageInView {
  tabId: number;
  /** As in a step's `tab`. */
  tab: number;
  /** As in a step's `frame`; the top frame's is empty. */
  frames: { frameId: number; frame: string[] }[];
}

const TOP_FRAME = { frameId: 0, frame: [] };

/** Undefined when the tab in view has nothing to do with the recording. */
export function pageInView(recording: Recording, session?: Session, active?: ActiveTab): PageInView | undefined {
  if (!active?.url) return undefined;
  if (!session) {
    const isSameSite = active.isAllowed && (siteOf(recording) ?? active.url).origin === active.url.origin;
    return isSameSite ? { tabId: active.id, tab: 0, frames: [TOP_FRAME] } : undefined;
  }
  const tab = session.tabs.findIndex(({ id }) => id === active.id);
  if (tab < 0) return undefined;
  const inner = Object.values(session.tabs[tab]?.frames ?? {}).filter(({ selectors }) => selectors.length > 0);
  return {
    tabId: active.id,
    tab,
    frames: [TOP_FRAME, ...inner.map(({ frameId, selectors }) => ({ frameId, frame: selectors }))],
  };
}

/** Sends a frame's picker a command, which holds until `signal` aborts. Undefined when the frame has gone. */
export async function commandFrame(
  tabId: number,
  frameId: number,
  command: PickerCommand,
  signal: AbortSignal,
): Promise<Browser.runtime.Port | undefined> {
  const where = { target: { tabId, frameIds: [frameId] }, injectImmediately: true };
  try {
    const [probe] = await browser.scripting.executeScript({ ...where, func: () => 'isServingPanel' in globalThis });
    if (!probe?.result) await browser.scripting.executeScript({ ...where, files: ['/picker.js'] });
  } catch {
    return undefined;
  }
  if (signal.aborted) return undefined;
  const port = browser.tabs.connect(tabId, { name: PICKER_PORT, frameId });
  // Reading the error keeps Chrome from logging that the page went away.
  port.onDisconnect.addListener(() => void browser.runtime.lastError);
  signal.addEventListener('abort', () => port.disconnect());
  port.postMessage(command);
  return port;
}

/** For a check that looks for words anywhere within its element, which may be the whole page. */
function wordsSought(step: StepInput): string[] {
  if (step.action === 'expect_list') return step.items ?? [];
  return step.action === 'expect_text' && step.inside ? [step.pattern ?? escapePattern(String(step.text))] : [];
}

/** Outlines a step's element in the page, until the returned function is called. */
export function highlight(page: PageInView | undefined, step: StepInput | undefined): () => void {
  const ending = new AbortController();
  const selector = step && selectorOf(step);
  if (page && step && selector && (step.tab ?? 0) === page.tab) {
    const wanted = JSON.stringify(('frame' in step && step.frame) || []);
    const selectors = step.action === 'drag' ? [selector, step.to] : [selector];
    for (const { frameId } of page.frames.filter(({ frame }) => JSON.stringify(frame) === wanted)) {
      void commandFrame(page.tabId, frameId, { type: 'highlight', selectors, words: wordsSought(step) }, ending.signal);
    }
  }
  return () => ending.abort();
}
