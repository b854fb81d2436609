// How an action is defined, and the fields that actions share.
import * as z from 'zod';

/** A failed gesture skips the rest of the spec; a failed check lets it go on. */
export type ActionKind = 'gesture' | 'check' | 'other';

export interface ActionDefinition<Fields extends z.ZodRawShape> {
  kind: ActionKind;
  description: string;
  fields: Fields;
  example: z.input<z.ZodObject<Fields>>;
  /** Groups of fields of which a step needs exactly one. */
  oneOf?: (keyof Fields & string)[][];
  /** One line in plain words, for the panel, the report and the terminal. */
  wording(step: z.input<z.ZodObject<Fields>>): string;
}

export function defineAction<Fields extends z.ZodRawShape>(
  definition: ActionDefinition<Fields>,
): ActionDefinition<Fields> {
  return definition;
}

/** Node's timers overflow not far above this, and no page is worth an hour's wait. */
const MAX_WAIT_MS = 3_600_000;

export const milliseconds = z.number().min(0).max(MAX_WAIT_MS);
export const selector = z.string().min(1).describe('A Playwright selector; the first match counts.');
export const text = z.union([z.string(), z.number()]);
export const pattern = z
  .string()
  .min(1)
  .describe('Text with placeholders: {number}, {date}, {time}, {age}, {id}, {token}, {host}, or * for anything.');
export const secretName = z
  .string()
  .regex(/^WITNESS_[A-Z0-9_]+$/, 'must be a variable name that begins with WITNESS_, such as WITNESS_PASSWORD')
  .describe('The WITNESS_* variable that holds the text.');
export const point = z.strictObject({ x: z.number(), y: z.number() });
export const position = point.optional().describe("Pixels from the element's top-left corner. Default: its middle.");
export const modifiers = z
  .array(z.enum(['Alt', 'Control', 'ControlOrMeta', 'Meta', 'Shift']))
  .optional()
  .describe('Keys held meanwhile.');
export const size = { width: z.int().min(1).max(10_000), height: z.int().min(1).max(10_000) };

const locatorFields = {
  frame: z.array(selector).optional().describe('Selectors of the frames that hold the element, outermost first.'),
  fallbacks: z
    .array(selector)
    .optional()
    .describe('Tried only when the selector finds nothing. The match must be unique; its use is reported as drift.'),
  element: z.string().optional().describe("The role or tag that a fallback's match must have."),
};

export const target = { selector, ...locatorFields };
export const optionalTarget = { selector: selector.optional(), ...locatorFields };

/** Fields that every step may have. */
export const common = {
  reason: z.string().optional().describe('Why the step is there, in a few words: "the new project is listed".'),
  comment: z.unknown().optional(),
  timeout: milliseconds.optional().describe('How long the step is retried, in ms.'),
  tab: z.int().min(0).optional().describe('The tab or popup, counted from 0 in the order of opening. Default: 0.'),
  optional: z
    .boolean()
    .optional()
    .describe('For a gesture: skip it and its checks if its element is not shown (a consent wall).'),
  kept: z.boolean().optional().describe('For a check: it holds after a fresh load of the page, in a tab of its own.'),
  transient: z.boolean().optional().describe('For a check: the state need not last (a toast).'),
  reload: z
    .boolean()
    .optional()
    .describe('For a check: reload the page until it holds, for 30 s unless `timeout` says otherwise.'),
};

export type Point = z.infer<typeof point>;
export type Modifier = NonNullable<z.infer<typeof modifiers>>[number];
