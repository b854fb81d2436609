// Applies the panel's edits to a stored recording, keeping secrets out.
import { applyEdit, type Edit, enteredText } from '../recording/edits.ts';
import type { Recording } from '../recording/model.ts';
import { scrubCheck } from '../recording/scrub.ts';
import { type KeptSecrets, loadSecrets, maskOf, saveSecrets } from './secrets.ts';
import { editRecording } from './state.ts';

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

export const editInTurn = (id: string, edit: Edit): Promise<void> =>
  editRecording(id, async (recording) => {
    const secrets = await loadSecrets(id);
    noteNewSecret(recording, edit, secrets);
    await saveSecrets(id, secrets);
    return applyEdit(recording, withoutSecrets(edit, secrets));
  });
