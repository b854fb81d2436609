// Turns the arguments of `act` into the steps of a spec.
import type { StepInput } from '@witness/shared-schema';
import type { Target } from './offers.ts';

export const LIVE_ACTIONS = [
  'click',
  'dblclick',
  'hover',
  'fill',
  'type',
  'press',
  'select',
  'upload',
  'drag',
  'scroll',
  'goto',
  'back',
  'reload',
  'look',
] as const;

export interface Action extends Target {
  action: (typeof LIVE_ACTIONS)[number];
  selector?: string;
  text?: string;
  env?: string;
  /** Accepts the browser's dialog. For a prompt, it is what is entered. */
  accept?: string;
}

const TEXT_IS: Partial<Record<Action['action'], string>> = {
  press: 'the key, such as Enter',
  select: "the option's label",
  upload: "the file's path",
  drag: 'the selector of where it ends',
  goto: 'an address or a path',
};

/** `place` is where the action's target is, if it has one. */
export function stepsFor(
  { action, text = '', env, accept }: Action,
  { isCustomList, ...place }: { selector?: string; frame?: string[]; tab?: number; isCustomList?: boolean },
): StepInput[] {
  if (action === 'look') return [];
  if (!text && TEXT_IS[action]) throw new Error(`${action} needs "text": ${TEXT_IS[action]}.`);
  if (!place.selector && !/^(press|type|scroll|goto|back|reload)$/.test(action))
    throw new Error(`${action} needs a control. Give its "role" and "name".`);
  if (action === 'select' && isCustomList) {
    const option = `role=option[name=${JSON.stringify(text)}] >> visible=true`;
    return [place.selector!, option].map((selector) => ({ action: 'click', ...place, selector }));
  }
  const entered = env ? { env } : { text };
  const fields: Partial<Record<Action['action'], object>> = {
    fill: entered,
    type: entered,
    press: { key: text },
    select: { label: text },
    upload: { files: [text] },
    drag: { to: text },
    scroll: { edge: text || 'bottom' },
    goto: { url: text },
  };
  const gesture = JSON.parse(JSON.stringify({ action, ...place, ...fields[action] })) as StepInput;
  return accept === undefined ? [gesture] : [gesture, { action: 'answer_dialog', accept: true, text: accept }];
}
