// Receives the messages of pages and the panel, and hands each to its handler.
import { browser } from 'wxt/browser';
import type { PageMessage, WorkerCommand } from '../recording/messages.ts';
import { setPaused, start, stop } from './control.ts';
import { editInTurn, redoInTurn, undoInTurn } from './editing.ts';
import { errorsOf } from './errors.ts';
import { receive } from './reports.ts';
import { reportError } from './state.ts';

/** The answer to a command: its value, or what went wrong in words for the person. */
export type CommandAnswer = { value: unknown } | { error: string };

function runCommand(message: WorkerCommand): Promise<unknown> {
  switch (message.command) {
    case 'start':
      return start(message);
    case 'stop':
      return stop();
    case 'list-errors':
      return Promise.resolve(errorsOf(message.recordingId));
    case 'edit':
      return editInTurn(message.recordingId, message.edit);
    case 'undo':
      return undoInTurn(message.recordingId, message.isLive);
    case 'redo':
      return redoInTurn(message.recordingId);
    case 'set-paused':
      return setPaused(message.paused);
  }
}

export function listenForMessages(): void {
  browser.runtime.onMessage.addListener((message: WorkerCommand | PageMessage, sender, answer) => {
    // Only the extension's own pages command. A content script, which shares a process with its page, only reports.
    const isOwnPage = sender.origin === location.origin;
    if ('report' in message) {
      receive(message, sender).then(
        (welcome) => answer(welcome ?? null),
        (error: unknown) => {
          reportError(error);
          answer(null);
        },
      );
    } else if (isOwnPage) {
      runCommand(message).then(
        (value) => answer({ value } satisfies CommandAnswer),
        (error: Error) => answer({ error: error.message } satisfies CommandAnswer),
      );
    } else return false;
    return true;
  });
}
