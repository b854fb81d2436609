// Sends commands to the frames of recorded tabs, and asks for the selectors that lead to a frame.
import { browser } from 'wxt/browser';
import type { FrameCommand, FramePath } from '../recording/messages.ts';
import type { Session } from './session.ts';

/** A frame that is showing a dialog, or has hung, answers nothing. */
const NAMING_LIMIT_MS = 1000;

export const giveUpAfter = (ms: number): Promise<undefined> =>
  new Promise((resolve) => setTimeout(() => resolve(undefined), ms));

/** Resolves to the first answer; to nothing when no frame is listening, as during a navigation. */
export const tellTab = <Answer>(tabId: number, command: FrameCommand, frameId?: number): Promise<Answer | undefined> =>
  browser.tabs.sendMessage(tabId, command, { frameId }).catch(() => undefined);

export function tellAllTabs({ tabs }: Session, command: FrameCommand): void {
  for (const { id, isClosed } of tabs) if (!isClosed) void tellTab(id, command);
}

/** The selectors that lead to a frame. Each comes from the frame's parent, which may be of another origin. */
export async function nameFrame(tabId: number, path: FramePath): Promise<string[] | undefined> {
  const asked = path.map((_, depth) =>
    tellTab<string>(tabId, { command: 'name-frame', framePath: path.slice(0, depth + 1) }),
  );
  const selectors = await Promise.race([Promise.all(asked), giveUpAfter(NAMING_LIMIT_MS)]);
  return selectors?.every((selector) => typeof selector === 'string') ? selectors : undefined;
}
