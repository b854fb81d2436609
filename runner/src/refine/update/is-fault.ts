// Tells when a failed check's new value is a fault of the app, which `update` must not take.
import { changedStyles } from './tuned-styles.ts';
import { BROKEN_VALUE, enteredIn, numberIn, type Spec, type Step } from '@witness/shared-schema';
import type { Observed } from './plan.ts';
import type { Fields } from '../spec-editor.ts';

/** A missing value, or a template that was not filled in. */
const BROKEN = new RegExp(String.raw`(?<![a-zA-Z\d])${BROKEN_VALUE}(?![a-zA-Z\d])|\{\{|\$\{|%[sd]\b`);
const ERROR_WORDS =
  /\b(error|exception|fail(ed|ure)|refused|declined|denied|rejected|invalid|forbidden|unauthori[sz]ed|unavailable|not (be )?(found|saved|sent)|went wrong|could ?n['’o]t|can ?not|unable|timed out|oops)\b/i;
const HAS_VALUE = /\d|\*|\{\w+\}/;

export const wordsIn = ({ pattern, url, text, value }: Fields): string => String(pattern ?? url ?? text ?? value ?? '');

/** Why the words that a check would take are no new value. */
export function faultInWords(old: string, found: string): string | undefined {
  const isNew = (pattern: RegExp): boolean => pattern.test(found) && !pattern.test(old);
  if (isNew(BROKEN)) return 'That is a broken value';
  if (isNew(ERROR_WORDS)) return 'That reads as an error';
  const lettersOf = (text: string): string => text.replace(/\{\w+\}|\P{L}/gu, '');
  return HAS_VALUE.test(old) && !HAS_VALUE.test(found) && lettersOf(old).includes(lettersOf(found))
    ? 'Its value has gone'
    : undefined;
}

/** Whether the old words were this value, also as an amount in any format, and the new ones are not. */
function isEchoLost(value: string, old: string, found: string): boolean {
  const amount = /^[\d.,]{2,}$/.test(value) ? numberIn(value) : undefined;
  return amount === undefined
    ? value === old && !found.includes(old)
    : numberIn(old) === amount && numberIn(found) !== amount;
}

/** A write that was not sent, was refused, or was not stored. */
export const isFailedWrite = (step: Step | undefined, { status }: Observed): boolean =>
  status === 'failed' && (step?.action === 'expect_request' || step?.kept === true);

function errorAmong(group: Observed[]): string | undefined {
  const error = group.flatMap(({ events = [] }) => events).find(({ kind, ignored }) => !ignored && kind !== 'dialog');
  return error && `The page had an error meanwhile (${error.message})`;
}

/** `group` is the check's gesture with all its checks. A recorded spec has only checks of what its gestures changed. */
export function faultOf({ steps, settle: isRecorded }: Spec, result: Observed, group: Observed[]): string | undefined {
  const { fields = {}, fieldsBefore, finding, number } = result;
  const step = steps[number - 1]!;
  const error = errorAmong(group);
  if (error) return error;
  if (finding) return `An audit finds that ${finding.replace(/\.$/, '')}`;
  if (step.action === 'expect_view') return undefined;

  const [old, found] = [wordsIn(step), wordsIn(fields)];
  const entered = steps.slice(0, number).flatMap((each) => enteredIn(each) ?? []);
  if (entered.some((value) => isEchoLost(value, old, found))) return 'That is not what was entered';
  const hadEffect = group.some(
    ({ kind, status, action }) => kind === 'check' && status === 'passed' && !/_errors$|^audit$/.test(action),
  );
  if (JSON.stringify(fieldsBefore) === JSON.stringify(fields) && (isRecorded || !hadEffect))
    return `It was so before step ${group[0]!.number}, which may no longer work`;
  if (step.action === 'expect_list')
    return step.items?.map((old, at) => faultInWords(old, (fields.items as string[])[at]!)).find(Boolean);
  if (step.action !== 'expect_style') return faultInWords(old, found);
  const [lost] = changedStyles(step, fields).find(([prop, value]) => value === step.was?.[prop]) ?? [];
  return lost && `That is its ${lost} without its rule`;
}
