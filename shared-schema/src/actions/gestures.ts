// The actions that send input to the page.
import * as z from 'zod';
import { EDITING_KEY_NAMES } from '../editing-keys.ts';
import { defineAction, modifiers, optionalTarget, point, position, secretName, selector } from './define.ts';
import { target, text } from './define.ts';
import { nameTarget, nameText, quote } from './phrases.ts';

const MAX_REPEATS = 1000;
const count = z.int().min(1).max(MAX_REPEATS).default(1);
const repeated = (times = 1): string => (times > 1 ? ` ${times} times` : '');
const held = (keys: string[] = []): string => (keys.length > 0 ? ` with ${keys.join('+')}` : '');
const into = (field?: string): string => (field ? ` into ${nameTarget(field)}` : '');
const typed = { text: text.optional(), env: secretName.optional() };
const embeddedFile = z.strictObject({ name: z.string().min(1), type: z.string().optional(), base64: z.base64() });

export const gestures = {
  click: defineAction({
    kind: 'gesture',
    description: 'Clicks an element. `count` gives separate clicks, never a double-click.',
    fields: { ...target, count, button: z.enum(['left', 'right', 'middle']).default('left'), modifiers, position },
    example: { selector: 'role=button[name="Save"]' },
    wording: (step) => {
      const verb = { left: 'Click', right: 'Right-click', middle: 'Middle-click' }[step.button ?? 'left'];
      return `${verb} ${nameTarget(step.selector)}${held(step.modifiers)}${repeated(step.count)}`;
    },
  }),
  dblclick: defineAction({
    kind: 'gesture',
    description: 'Double-clicks an element.',
    fields: { ...target, modifiers, position },
    example: { selector: 'text="Untitled"' },
    wording: (step) => `Double-click ${nameTarget(step.selector)}${held(step.modifiers)}`,
  }),
  hover: defineAction({
    kind: 'gesture',
    description: 'Moves the pointer onto an element.',
    fields: { ...target, position },
    example: { selector: 'text="Account"' },
    wording: (step) => `Point at ${nameTarget(step.selector)}`,
  }),
  fill: defineAction({
    kind: 'gesture',
    description: "Sets a field's value at once. Also for range, date and colour fields, and a select.",
    fields: { ...target, ...typed },
    oneOf: [['text', 'env']],
    example: { selector: '#email', text: 'kim@example.com' },
    wording: (step) => `Fill ${nameTarget(step.selector)} with ${nameText(step)}`,
  }),
  type: defineAction({
    kind: 'gesture',
    description: 'Types with real keys, at the caret. An element that lacks the focus is given it first.',
    fields: {
      ...optionalTarget,
      ...typed,
      replace: z.boolean().default(false).describe('Select what the field holds first, so that the text replaces it.'),
      append: z.boolean().default(false).describe('Move the caret to the end first.'),
    },
    oneOf: [['text', 'env']],
    example: { selector: 'role=textbox[name="City"]', text: 'Lis' },
    wording: (step) =>
      step.text === '' ? `Clear ${nameTarget(step.selector)}` : `Type ${nameText(step)}${into(step.selector)}`,
  }),
  press: defineAction({
    kind: 'gesture',
    description: 'Presses a key or a shortcut. An element that lacks the focus is given it first.',
    fields: {
      ...optionalTarget,
      key: z
        .string()
        .min(1)
        .describe(
          `Such as Enter, b or ControlOrMeta+k. These edit text alike on every system: ${EDITING_KEY_NAMES.join(', ')}.`,
        ),
      count,
    },
    example: { key: 'Enter' },
    wording: (step) => `Press ${step.key.replace('ControlOrMeta', 'Ctrl/⌘')}${repeated(step.count)}`,
  }),
  paste: defineAction({
    kind: 'gesture',
    description: 'Pastes text: the page gets a paste event, and the text is inserted unless the page handles it.',
    fields: { ...optionalTarget, ...typed, html: z.string().optional().describe('The same content as HTML.') },
    oneOf: [['text', 'env']],
    example: { selector: '#code', text: '481516' },
    wording: (step) => `Paste ${nameText(step)}${into(step.selector)}`,
  }),
  select_text: defineAction({
    kind: 'gesture',
    description: "Selects characters `start` to `end` of a field's value, or of an element's text nodes joined.",
    fields: { ...target, start: z.int().min(0), end: z.int().min(0) },
    example: { selector: '[contenteditable]', start: 0, end: 4 },
    wording: (step) => `Select ${step.end - step.start} characters in ${nameTarget(step.selector)}`,
  }),
  select: defineAction({
    kind: 'gesture',
    description: 'Picks one or several options of a native select, by label or by value.',
    fields: {
      ...target,
      label: z.union([z.string(), z.array(z.string())]).optional(),
      value: z.union([z.string(), z.array(z.string())]).optional(),
    },
    oneOf: [['label', 'value']],
    example: { selector: 'role=combobox[name="Plan"]', label: 'Pro' },
    wording: (step) => `Pick ${quote(step.label ?? step.value)} in ${nameTarget(step.selector)}`,
  }),
  check: defineAction({
    kind: 'gesture',
    description: 'Ticks or unticks a checkbox or radio button, unless it is so already.',
    fields: { ...target, checked: z.boolean().default(true) },
    example: { selector: 'role=checkbox[name="Remember me"]' },
    wording: (step) => `${step.checked === false ? 'Untick' : 'Tick'} ${nameTarget(step.selector)}`,
  }),
  drag: defineAction({
    kind: 'gesture',
    description: 'Drags with the pointer, which also makes native drag and drop. Both ends are measured beforehand.',
    fields: {
      ...target,
      position,
      to: selector.describe('The element on which the drag ends.'),
      toPosition: position,
      path: z.array(point).optional().describe('Points passed on the way, in pixels from where the drag starts.'),
      modifiers,
    },
    example: { selector: 'text="Fix login"', to: 'role=region[name="Done"]' },
    wording: (step) => `Drag ${nameTarget(step.selector)} to ${nameTarget(step.to)}${held(step.modifiers)}`,
  }),
  scroll: defineAction({
    kind: 'gesture',
    description: 'Scrolls an element, or the page, to `x` and `y`. With neither, brings the element into view.',
    fields: {
      ...optionalTarget,
      x: z.number().optional(),
      y: z.number().optional(),
      edge: z.enum(['top', 'bottom']).optional().describe('In place of `y`, for a list that loads more there.'),
      count: count.describe('With `edge`: how many times, each after what the last one loaded.'),
    },
    example: { selector: '#list', y: 6000 },
    wording: (step) =>
      `Scroll ${nameTarget(step.selector)}${step.edge ? ` to the ${step.edge}` : ''}${repeated(step.count)}`,
  }),
  wheel: defineAction({
    kind: 'gesture',
    description: 'Turns the mouse wheel over an element that handles it itself, such as a map.',
    fields: { ...target, position, x: z.number().default(0), y: z.number().default(0), modifiers },
    example: { selector: '#map', y: -240 },
    wording: (step) => `Turn the wheel over ${nameTarget(step.selector)}${held(step.modifiers)}`,
  }),
  upload: defineAction({
    kind: 'gesture',
    description: 'Gives files to a file input, or to the file chooser that a click on the element opens.',
    fields: {
      ...target,
      files: z
        .array(z.union([z.string().min(1), embeddedFile]))
        .describe('Paths under the working folder, or content.'),
      drop: z.boolean().default(false).describe('Drop the files on the element instead.'),
    },
    example: { selector: 'input[type=file]', files: ['fixtures/people.csv'] },
    wording: (step) => `Upload ${step.files.map((file) => (typeof file === 'string' ? file : file.name)).join(', ')}`,
  }),
  answer_dialog: defineAction({
    kind: 'gesture',
    description: 'Answers the alert, confirm or prompt that the gesture before it opens. Fails if none opens.',
    fields: {
      accept: z.boolean().default(true),
      text: text.optional().describe('The answer to a prompt.'),
      env: secretName.optional(),
      message: z.string().optional().describe('A pattern that the message must contain.'),
    },
    example: { accept: true },
    wording: (step) => {
      const dialog = step.message ? `the dialog ${quote(step.message)}` : 'the dialog';
      if (step.accept === false) return `Dismiss ${dialog}`;
      return (step.text ?? step.env) === undefined ? `Accept ${dialog}` : `Answer ${dialog} with ${nameText(step)}`;
    },
  }),
};
