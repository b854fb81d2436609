// The one table of actions. Types, schemas, docs, prompts, the panel and the report all derive from it.
import { mock } from './mock.ts';
import { situations } from './situations.ts';
import * as z from 'zod';
import { type ActionDefinition, type ActionKind, common } from './define.ts';
import { elementChecks } from './element-checks.ts';
import { gestures } from './gestures.ts';
import { visualChecks } from './visual-checks.ts';
import { variableActions } from './variables.ts';
import { navigation } from './navigation.ts';
import { pageChecks } from './page-checks.ts';
import { timeActions } from './time.ts';

export const ACTIONS = {
  ...navigation,
  ...gestures,
  ...elementChecks,
  ...variableActions,
  ...visualChecks,
  ...pageChecks,
  ...timeActions,
  ...situations,
  mock,
};

export type ActionName = keyof typeof ACTIONS;
export const ACTION_NAMES = Object.keys(ACTIONS) as ActionName[];

type Fields<Definition> = Definition extends { fields: infer Own extends z.ZodRawShape }
  ? z.ZodObject<Own & typeof common>
  : never;
type Inputs = { [Name in ActionName]: { action: Name } & z.input<Fields<(typeof ACTIONS)[Name]>> };
type Outputs = { [Name in ActionName]: { action: Name } & z.output<Fields<(typeof ACTIONS)[Name]>> };

/** A step as it is written. */
export type StepInput<Name extends ActionName = ActionName> = Inputs[Name];
/** A step that was validated, with its defaults filled in. */
export type Step<Name extends ActionName = ActionName> = Outputs[Name];

export const isActionName = (name: unknown): name is ActionName =>
  typeof name === 'string' && Object.hasOwn(ACTIONS, name);

export const definitionOf = (name: ActionName): ActionDefinition<z.ZodRawShape> =>
  ACTIONS[name] as unknown as ActionDefinition<z.ZodRawShape>;

export const kindOf = (step: { action: ActionName }): ActionKind => ACTIONS[step.action].kind;

export const wordingOf = (step: StepInput): string =>
  definitionOf(step.action).wording(step) +
  (step.reload ? ' (reload until it holds)' : '') +
  (step.optional ? ', if it is there' : '');

export const fieldsOf = (name: ActionName): z.ZodRawShape => ({ ...definitionOf(name).fields, ...common });

const schemas = new Map<ActionName, z.ZodType>();

/** Built on first use: a spec names few actions, and building them all would slow every start. */
export function stepSchemaOf<Name extends ActionName>(name: Name): z.ZodType<Step<Name>, StepInput<Name>> {
  let schema = schemas.get(name);
  if (!schema) {
    const { description, oneOf = [] } = definitionOf(name);
    schema = z
      .object({ action: z.literal(name), ...fieldsOf(name) })
      .superRefine((step: Record<string, unknown>, context) => {
        for (const group of oneOf) {
          const given = group.filter((field) => step[field] !== undefined);
          const names = group.map((field) => `"${field}"`).join(' or ');
          if (given.length === 0) context.addIssue({ code: 'custom', message: `needs ${names}` });
          if (given.length > 1) context.addIssue({ code: 'custom', message: `takes only one of ${names}` });
        }
      })
      .describe(description);
    schemas.set(name, schema);
  }
  return schema as z.ZodType<Step<Name>, StepInput<Name>>;
}
