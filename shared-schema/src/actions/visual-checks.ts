// The actions that check or capture styles, canvases and screenshots.
import * as z from 'zod';
import { defineAction, optionalTarget, selector, target, text } from './define.ts';
import { nameTarget, quote, sentence } from './phrases.ts';

export const DEFAULT_THRESHOLD = 0.01;

const prop = z.string().min(1).describe('camelCase, kebab-case or --custom.');
const pseudo = z
  .string()
  .regex(/^::?[a-z-]+$/, 'must be a pseudo-element, such as ::before')
  .optional();
const captured = {
  ...target,
  prop,
  pseudo,
  var: z.string().min(1).normalize().describe('The name under which the value is kept.'),
};
const picture = {
  name: z.string().min(1).optional().describe("Default: from the step's number."),
  full: z.boolean().default(true).describe('The whole page, not only the viewport.'),
  ...optionalTarget,
  mask: z.array(selector).optional().describe('Elements to paint over, such as a clock.'),
};

/** An `expect_style` step's expectations, in whichever of its two forms they were written. */
export function expectedStyles(step: {
  prop?: string;
  value?: string | number;
  styles?: Record<string, string | number>;
}): [prop: string, value: string][] {
  const styles = step.styles ?? { [step.prop ?? '']: step.value ?? '' };
  return Object.entries(styles).map(([name, value]) => [name, String(value)]);
}

export const visualChecks = {
  expect_style: defineAction({
    kind: 'check',
    description: 'Checks computed styles: `prop` and `value`, or several in `styles`. Colours compare by value.',
    fields: {
      ...target,
      pseudo,
      prop: prop.optional(),
      value: text.optional(),
      styles: z
        .record(prop, text)
        .refine((styles) => Object.keys(styles).length > 0, 'must name a property')
        .optional(),
      was: z
        .record(prop, text)
        .optional()
        .describe('Colours before the gesture. With one, a shade near the expected one passes with a notice.'),
      tokens: z
        .record(prop, z.string().regex(/^--/, 'must be a custom property, such as --primary'))
        .optional()
        .describe(
          'The custom property that gives each value. While it still does, its new value passes with a notice.',
        ),
      tolerance: z
        .number()
        .min(0)
        .optional()
        .describe("By how many pixels a length or a transform's shift may differ."),
    },
    oneOf: [
      ['prop', 'styles'],
      ['value', 'styles'],
    ],
    example: { selector: 'body', prop: 'background-color', value: '#111' },
    wording: (step) => {
      const styles = expectedStyles(step).map((pair) => pair.join(' '));
      return `${sentence(nameTarget(step.selector))}${step.pseudo ? ` (${step.pseudo})` : ''} has ${styles.join(', ')}${step.tolerance ? `, within ${step.tolerance}px` : ''}`;
    },
  }),
  capture_style: defineAction({
    kind: 'other',
    description: 'Keeps a computed style of the settled page, for expect_style_changed.',
    fields: captured,
    example: { selector: 'body', prop: 'backgroundColor', var: 'before' },
    wording: (step) => `Note the ${step.prop} of ${nameTarget(step.selector)}`,
  }),
  expect_style_changed: defineAction({
    kind: 'check',
    description: 'Checks that a computed style differs from the captured value.',
    fields: captured,
    example: { selector: 'body', prop: 'backgroundColor', var: 'before' },
    wording: (step) => `The ${step.prop} of ${nameTarget(step.selector)} has changed`,
  }),
  expect_effect: defineAction({
    kind: 'check',
    description:
      'Checks that the gesture before it changed the text or look of an element (the page), or of its content.',
    fields: optionalTarget,
    example: { selector: 'body' },
    wording: (step) => `${sentence(nameTarget(step.selector))} looks different`,
  }),
  expect_view: defineAction({
    kind: 'check',
    description:
      'Compares the page with a recorded outline. It fails when a control, an arrangement or a look is lost, not when one is tuned or added.',
    fields: {
      name: z.string().min(1).describe("The outline's name in the spec's `views`."),
      outline: z.array(z.string()).optional().describe('Filled in from `views` as the spec is read.'),
    },
    example: { name: 'Projects' },
    wording: (step) => `The view ${quote(step.name)} has lost nothing`,
  }),
  expect_canvas: defineAction({
    kind: 'check',
    description: "Checks a canvas against the recorder's fingerprint of it. Without one, checks that it isn't blank.",
    fields: {
      ...target,
      fingerprint: z
        .string()
        .regex(/^[\w-]{192}$/, 'must be a fingerprint that the recorder wrote')
        .optional()
        .describe('The mean colours of an 8 × 8 grid.'),
      tolerance: z.number().min(0).max(255).default(24).describe('How far a cell may shift, of 255 levels.'),
    },
    example: { selector: 'canvas' },
    wording: (step) =>
      `${sentence(nameTarget(step.selector))} ${step.fingerprint ? 'shows the recorded drawing' : 'is not blank'}`,
  }),
  screenshot: defineAction({
    kind: 'other',
    description: 'Saves a picture in the output folder.',
    fields: picture,
    example: { name: 'home' },
    wording: (step) => `Take a screenshot of ${nameTarget(step.selector)}`,
  }),
  capture_baseline: defineAction({
    kind: 'other',
    description: 'Stores a baseline picture now.',
    fields: picture,
    example: { name: 'home' },
    wording: (step) => `Store a baseline of ${nameTarget(step.selector)}`,
  }),
  expect_screenshot: defineAction({
    kind: 'check',
    description: 'Compares a picture with its baseline.',
    fields: {
      ...picture,
      threshold: z
        .number()
        .min(0)
        .max(1)
        .optional()
        .describe(`The share of pixels that may differ. Default: ${DEFAULT_THRESHOLD}, and no solid patch.`),
      tolerance: z.number().min(0).max(255).default(10).describe('How far a pixel may shift, of 255 levels.'),
    },
    example: { name: 'home' },
    wording: (step) => `${sentence(nameTarget(step.selector))} looks like its baseline`,
  }),
};
