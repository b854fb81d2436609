// When `update` takes new words, rewords the absences of the old ones too, which otherwise could never fail again.
import type { Step } from '@witness/shared-schema';
import type { Fields } from './spec-editor.ts';

/** The fields that `absence` needs now that `check` takes `taken`: none, or null where they can't be written. */
export function rewordAbsence(absence: Step, check: Step, taken: Fields): Fields | null | undefined {
  if (check.action !== 'expect_text' || !('text' in taken)) return undefined;
  const [old, now] = [check.pattern ?? String(check.text), String(taken.pattern ?? taken.text)];
  if (absence.action === 'expect_text' && !absence.present) {
    const words = absence.pattern ?? String(absence.text);
    const isOld = words === old || (absence.selector === check.selector && words !== '' && old.includes(words));
    return isOld && (absence.exact || !now.includes(words)) ? taken : undefined;
  }
  const isAbsence = absence.action === 'expect_hidden' || (absence.action === 'expect_count' && absence.count === 0);
  if (!isAbsence) return undefined;
  const written = [JSON.stringify(old), `'${old}'`, `text=${old}`].find((form) => absence.selector.includes(form));
  if (written === undefined) return undefined;
  if (taken.pattern !== undefined) return null;
  const anew = `${written.startsWith('text=') ? 'text=' : ''}${JSON.stringify(now)}`;
  return { selector: absence.selector.replace(written, () => anew) };
}
