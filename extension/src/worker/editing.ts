// Applies the panel's edits to a stored recording, keeping secrets out, and takes them back.
import { type Edit, enteredText } from '../recording/edits.ts';
import { type Edited, redone, undone, withEdit } from '../recording/history.ts';
import type { Recording } from '../recording/model.ts';
import type { KeptSecrets } from '../recording/pair-api.ts';
import { scrubCheck } from '../recording/scrub.ts';
import { loadSecrets, maskOf, saveSecrets } from './secrets.ts';
import { editRecording } from './state.ts';
import { loadHistory, saveHistory } from './stored-history.ts';

/** A check made in the panel is held to the same rule as the recorder's: it never holds a secret. */
function withoutSecrets(edit: Edit, secrets: KeptSecrets): Edit {
  if (edit.type !== 'add-check') return edit;
  const [check] = scrubCheck(edit.check, maskOf(secrets));
  if (!check) throw new Error('That check would put a secret in the spec, so it was not added.');
  return { ...edit, check };
}

/** So that what the page shows of it from now on is left out too. */
function noteNewSecret({ entries }: Recording, edit: Edit, secrets: KeptSecrets): void {
  if (edit.type !== 'change' || !('env' in edit.step) || !edit.step.env) return;
  const earlier = entries.find(({ id }) => id === edit.at.entry)?.step;
  const value = earlier && enteredText(earlier);
  if (value) secrets[`marked ${edit.at.entry}`] = { kind: 'SECRET', value, variable: edit.step.env };
}

const withHistory = (id: string, change: (edited: Edited) => Edited | Promise<Edited>): Promise<void> =>
  editRecording(id, async (before) => {
    const { recording, history } = await change({ recording: before, history: await loadHistory() });
    await saveHistory(history);
    return recording;
  });

export const editInTurn = (id: string, edit: Edit): Promise<void> =>
  withHistory(id, async (edited) => {
    const secrets = await loadSecrets(id);
    noteNewSecret(edited.recording, edit, secrets);
    await saveSecrets(id, secrets);
    return withEdit(edited, withoutSecrets(edit, secrets), Date.now());
  });

export const undoInTurn = (id: string, isLive: boolean): Promise<void> =>
  withHistory(id, (edited) => undone(edited, isLive));

export const redoInTurn = (id: string): Promise<void> => withHistory(id, redone);
