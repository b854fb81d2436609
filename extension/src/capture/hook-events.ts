// Turns what the hooks saw in the page's own world (dialogs, errors, requests) into steps and checks.
import type { HookEvent } from '../hooks/protocol.ts';
import { generalize } from '@witness/shared-schema/evidence';
import { secretKindAmong } from '@witness/shared-schema/secrets';
import type { Gestures } from './gestures.ts';
import { reportLeaving } from './navigation.ts';
import { recordOutsideEffect, recordPermission } from './outside.ts';
import type { Secrets } from './secrets.ts';
import type { RecordedErrors } from './recorded-errors.ts';
import { recordUpload } from './uploads.ts';

const LONGEST_DIALOG_MESSAGE = 80;

export interface Listening {
  gestures: Gestures;
  secrets: Secrets;
  errors: RecordedErrors;
  state: { driven: boolean; isInputScripted: boolean };
}

function recordAnswer(
  { gestures, secrets }: Listening,
  { kind, message, result }: Extract<HookEvent, { type: 'dialog' }>,
): void {
  const id = gestures.nextId();
  const words = secrets.masks.mark(message).trim().split('\n')[0]?.slice(0, LONGEST_DIALOG_MESSAGE);
  const typed = kind === 'prompt' && typeof result === 'string' ? result : undefined;
  // A prompt is a sentence, in which any one or two words may name the secret.
  const secretKind = secretKindAmong(message.split(/\s+/).map((word, at, all) => `${all[at - 1] ?? ''} ${word}`));
  const step = {
    action: 'answer_dialog' as const,
    accept: kind === 'alert' || (result !== null && result !== false),
    ...(typed && secretKind ? { env: secrets.variableFor(id, undefined, typed, secretKind) } : { text: typed }),
    message: words ? generalize(words, gestures.watcher.writer.circumstances()) : undefined,
  };
  gestures.send({ type: 'answer', id, step });
  gestures.watcher.note();
  gestures.watcher.touch();
}

/** Acts on what the hooks in the page's own world saw. */
export function handleHookEvent(listening: Listening, event: HookEvent): void {
  const { gestures, errors } = listening;
  const { watcher } = gestures;
  switch (event.type) {
    case 'dialog':
      return recordAnswer(listening, event);
    case 'error':
      return errors.logged({ ...event.error, message: listening.secrets.masks.mark(event.error.message) });
    case 'files':
      return recordUpload(gestures, { files: event.files, isByLastClick: true });
    case 'request':
    case 'internal-error':
      return gestures.send(event);
    case 'closing':
      return reportLeaving(gestures);
    case 'focused':
      return watcher.noteFocus();
    case 'outside':
      return recordOutsideEffect(gestures, listening.secrets, event.effect);
    case 'allowed':
      return recordPermission(gestures, event.step, listening.state.driven);
    case 'scripted-input':
      listening.state.isInputScripted = true;
      return queueMicrotask(() => (listening.state.isInputScripted = false));
    case 'outward':
      return watcher.note();
    default:
  }
}
