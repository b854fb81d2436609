// Sorts the fields of steps and settings into the order in which specs are written.
import { orderKnown } from './known.ts';
import { fieldsOf, type StepInput } from './actions/table.ts';
import { type SettingsInput, settingsSchema } from './spec.ts';

/** How to find the element matters less to a reader than what is done with it. */
const LAST = ['fallbacks', 'element', 'reason', 'comment'];

function ordered<Value extends object>(value: Value, order: string[]): Value {
  const given = Object.entries(value).filter(([, field]) => field !== undefined);
  const rank = (name: string): number => (order.includes(name) ? order.indexOf(name) : order.length);
  return Object.fromEntries(given.toSorted(([one], [other]) => rank(one) - rank(other))) as Value;
}

export function orderFields(step: StepInput): StepInput {
  const names = Object.keys(fieldsOf(step.action)).filter((name) => !LAST.includes(name));
  return ordered(step, ['action', ...names, ...LAST]);
}

export function orderSettings(settings: SettingsInput): SettingsInput {
  const viewport = settings.viewport && ordered(settings.viewport, ['width', 'height']);
  const known = settings.known?.length ? settings.known.map(orderKnown) : undefined;
  return ordered({ ...settings, viewport, known }, Object.keys(settingsSchema.shape));
}
