// Tells the checks that version 1 of the recorder wrote from those that a person added, for `enrich --replace`.
// The file doesn't say who wrote a check. So one is replaced only if it has the very form that the recorder gave it, and
// a new claim of its gesture is about the same thing.
import { matchesText, type StepInput } from '@witness/shared-schema';
import { findNodeAtLocation, getNodeValue, parseTree } from 'jsonc-parser';

/** The recorder wrote all of these into every spec. */
const RECORDED_SETTINGS = ['viewport', 'colorScheme', 'locale', 'timezone', 'settle'];
const ANY_CHECK = 'action selector frame fallbacks element tab transient';
/** The further fields that it wrote for each action. It wrote no other action, but for the closing checks. */
const RECORDED_FIELDS: Partial<Record<StepInput['action'], string>> = {
  expect_text: 'text pattern exact wholeWords present',
  expect_title: 'text pattern exact',
  expect_order: 'texts',
  expect_count: 'count compare',
  expect_style: 'styles pseudo tolerance',
  expect_visible: '',
  expect_hidden: '',
  expect_on_screen: '',
  expect_focused: '',
  expect_enabled: 'enabled',
  expect_checked: 'checked',
  expect_value: 'value pattern',
  expect_attribute: 'name value pattern',
  expect_canvas: 'fingerprint tolerance',
  expect_url: 'url',
  expect_request: 'method url',
  expect_download: 'name',
};
/** A browser computes no colour by name or in hex, and no relative length. */
const TYPED_COLOUR = /^(?!rgba?\(\d+, |none$)/;
const TYPED_VALUE = /#[\da-f]{3}|\d(r?em|pt)\b/i;

function hasRecordedForm(step: StepInput): boolean {
  const fields = RECORDED_FIELDS[step.action];
  const allowed = `${ANY_CHECK} ${fields}`.split(' ');
  if (fields === undefined || Object.keys(step).some((name) => !allowed.includes(name))) return false;
  if (step.action !== 'expect_style') return true;
  return Object.entries(step.styles ?? {}).every(
    ([prop, value]) =>
      !/[A-Z]/.test(prop) &&
      typeof value === 'string' &&
      !(prop.endsWith('color') ? TYPED_COLOUR : TYPED_VALUE).test(value),
  );
}

/** For each written step of a spec's text, whether the recorder may have written it. It wrote no comments. */
export function mayBeRecorded(text: string): boolean[] {
  const tree = parseTree(text, [], { allowTrailingComma: true })!;
  const isRecording = RECORDED_SETTINGS.every((name) => findNodeAtLocation(tree, [name]));
  return (findNodeAtLocation(tree, ['steps'])?.children ?? []).map((node, at, all) => {
    const previous = all[at - 1];
    const above = previous ? text.slice(previous.offset + previous.length, node.offset).replace(/^.*/, '') : '';
    const beside = /^[ \t,]*\/[/*]/.test(text.slice(node.offset + node.length));
    return isRecording && !above.includes('/') && !beside && hasRecordedForm(getNodeValue(node));
  });
}

const wordsOf = (step: StepInput): string[] => {
  const { text, pattern, texts, items, without } = step as Record<string, unknown>;
  return [text, pattern, texts, items, without].flatMap((words) => words ?? []).map(String);
};
const isAbsence = (step: StepInput): boolean => 'present' in step && step.present === false;
const selectorOf = (step: StepInput): string | undefined => ('selector' in step ? step.selector : undefined);

/** Whether the old check has words that the claim states. Its stars stood where placeholders now stand. */
function sharesWords(old: StepInput, claim: StepInput): boolean {
  const starred = (words: string): string => words.replace(/\{[^{}]+\}|\*/g, '¤');
  const stated = isAbsence(old) && claim.action === 'expect_list' ? (claim.without ?? []) : wordsOf(claim);
  return stated.some((words) =>
    wordsOf(old).some((whole) => matchesText(starred(whole), { text: starred(words), wholeWords: true })),
  );
}

/** Whether a new claim takes the place of a check of the same gesture that has the recorder's form. */
export function replaces(claim: StepInput, old: StepInput): boolean {
  const isList = claim.action === 'expect_list';
  switch (old.action) {
    case 'expect_text':
      if (!isList && (claim.action !== 'expect_text' || isAbsence(claim) !== isAbsence(old))) return false;
      return sharesWords(old, claim) || (!isList && old.pattern !== undefined && selectorOf(claim) === old.selector);
    case 'expect_order':
      return isList && sharesWords(old, claim);
    case 'expect_count':
      return isList && (old.compare === '>=' || old.count === (claim.count ?? claim.items?.length));
    case 'expect_style':
      return claim.action === 'expect_style' || (claim.action === 'expect_view' && old.tolerance === undefined);
    case 'expect_url':
    case 'expect_download':
      return claim.action === old.action;
    case 'expect_request':
      return claim.action === old.action && claim.method === old.method;
    case 'expect_attribute':
      return claim.action === old.action && claim.selector === old.selector && claim.name === old.name;
    default:
      return claim.action === old.action && selectorOf(claim) === selectorOf(old);
  }
}
