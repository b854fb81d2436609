// The actions for touch screens, permissions, and effects outside the document.
import * as z from 'zod';
import { defineAction, pattern, point, position, target, text } from './define.ts';
import { nameTarget, nameText, sentence } from './phrases.ts';

/** No finger stays down longer. */
const LONGEST_TOUCH_MS = 10_000;
const touchTime = z.number().min(0).max(LONGEST_TOUCH_MS);
const hold = touchTime.optional().describe('How long the finger rests first, in ms. Chromium only.');
const words = { text: text.optional(), pattern: pattern.optional() };

function directionOf({ x = 0, y = 0 }: { x?: number; y?: number }): string {
  if (Math.abs(x) >= Math.abs(y)) return x < 0 ? 'left' : 'right';
  return y < 0 ? 'up' : 'down';
}

export const situations = {
  tap: defineAction({
    kind: 'gesture',
    description: 'Taps an element with a finger. A spec with a tap or a swipe gets a touch screen.',
    fields: { ...target, position, hold },
    example: { selector: 'role=button[name="Menu"]' },
    wording: (step) => `${step.hold ? 'Touch and hold' : 'Tap'} ${nameTarget(step.selector)}`,
  }),
  swipe: defineAction({
    kind: 'gesture',
    description: 'Moves one finger from an element by `x` and `y` pixels. Chromium only.',
    fields: {
      ...target,
      position,
      x: z.number().default(0),
      y: z.number().default(0),
      path: z.array(point).optional().describe('Points passed on the way, in pixels from the start.'),
      ms: touchTime.default(200).describe('How long the move takes.'),
      hold,
    },
    example: { selector: '#gallery', x: -200 },
    wording: (step) => `Swipe ${directionOf(step)} on ${nameTarget(step.selector)}`,
  }),
  allow: defineAction({
    kind: 'other',
    description: 'Allows what the gesture before it asks for. It is granted as that gesture begins, and stays so.',
    fields: {
      permission: z.enum(['geolocation', 'notifications']),
      latitude: z.number().min(-90).max(90).optional(),
      longitude: z.number().min(-180).max(180).optional(),
    },
    example: { permission: 'geolocation', latitude: 48.86, longitude: 2.35 },
    wording: (step) =>
      step.permission === 'geolocation'
        ? `Allow the location ${step.latitude}, ${step.longitude}`
        : 'Allow notifications',
  }),
  expect_clipboard: defineAction({
    kind: 'check',
    description: 'Checks the whole text that the page has copied since the last gesture began.',
    fields: words,
    oneOf: [['text', 'pattern']],
    example: { text: 'npm install' },
    wording: (step) => `${nameText(step)} is copied`,
  }),
  expect_notification: defineAction({
    kind: 'check',
    description: 'Checks the whole title of a notification that the page has shown since the last gesture began.',
    fields: words,
    oneOf: [['text', 'pattern']],
    example: { text: 'Timer finished' },
    wording: (step) => `The notification ${nameText(step)} is shown`,
  }),
  expect_invalid: defineAction({
    kind: 'check',
    description: "Checks that the browser's own validation has refused a field since the last gesture began.",
    fields: target,
    example: { selector: '#email' },
    wording: (step) => `${sentence(nameTarget(step.selector))} is refused by the browser`,
  }),
};
