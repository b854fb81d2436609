// Sends the panel's commands to the service worker.
import { browser } from 'wxt/browser';
import type { WorkerCommand } from '../recording/messages.ts';
import type { CommandAnswer } from '../worker/commands.ts';

/** Throws what the worker could not do, in words for the person. */
export async function ask(command: WorkerCommand): Promise<unknown> {
  const answer: CommandAnswer = await browser.runtime.sendMessage(command);
  if ('error' in answer) throw new Error(answer.error);
  return answer.value;
}
