// Writes key presses and typing as Playwright Test code.
import { editingKeysOf, type Step } from '@witness/shared-schema';
import { type Code, js } from './literals.ts';
import type { TestWriter } from './test-writer.ts';

type KeyStep = Step<'press'> | Step<'type'>;

/** Playwright refuses to press such a character, and types it with no key events. */
const NOT_ON_US_KEYBOARD = /[\u0080-\uffff]/;

const receiverOf = (step: KeyStep, test: TestWriter): Code =>
  step.selector ? test.first(step) : js`${test.page(step)}.keyboard`;

const withKeyEvents = (step: KeyStep, text: Code | string, test: TestWriter): Code =>
  js`await ${test.use('typeKeys')}(${step.selector ? test.first(step) : test.page(step)}, ${text});`;

export function pressLine(step: KeyStep, key: string, test: TestWriter): Code {
  if (Array.from(key).length === 1 && NOT_ON_US_KEYBOARD.test(key)) return withKeyEvents(step, key, test);
  const [receiver, editing] = [receiverOf(step, test), editingKeysOf(key)];
  if (!editing) return js`await ${receiver}.press(${key});`;
  const { mac, other } = editing;
  return other.length === 1
    ? js`await ${receiver}.press(process.platform === 'darwin' ? ${mac[0]} : ${other[0]});`
    : js`for (const key of process.platform === 'darwin' ? ${mac} : ${other}) await ${receiver}.press(key);`;
}

export function typeLines(step: Step<'type'>, test: TestWriter): Code[] {
  const keys = step.replace
    ? ['ControlOrMeta+a', ...(step.text === '' ? ['Backspace'] : [])]
    : step.append
      ? ['TextEnd']
      : [];
  const before = keys.map((key) => pressLine(step, key, test));
  if (step.text === '') return before;
  const text = test.textOf(step);
  if (typeof text === 'string' && NOT_ON_US_KEYBOARD.test(text)) return [...before, withKeyEvents(step, text, test)];
  return [...before, js`await ${receiverOf(step, test)}.${step.selector ? js`pressSequentially` : js`type`}(${text});`];
}
