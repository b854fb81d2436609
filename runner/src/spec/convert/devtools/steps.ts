// Translates DevTools Recorder steps into a spec's.
import {
  accountIn,
  type EnteredSecret,
  hasSecretShape,
  hideInAddress,
  isCommonValue,
  namesInSelector,
  secretKindAmong,
  type Variables,
} from '@witness/shared-schema/secrets';
import type { Modifier, StepInput } from '@witness/shared-schema';
import { type FlowStep, LeftOut } from './flow.ts';
import { framesOf, targetOf } from './selectors.ts';
import { waitForElement } from './wait-for-element.ts';

/** What the steps of one flow share. */
export interface FlowState {
  /** The origin of the first page. */
  base?: string;
  held: Set<Modifier>;
  variables: Variables;
  /** The spec's steps so far. */
  made: StepInput[];
  /** The steps still to come. */
  rest: FlowStep[];
  warn(words: string): void;
}

type Translator = (step: FlowStep, state: FlowState) => StepInput[];

/** A flow doesn't say where it was recorded, and the shortcut key differs by platform. */
const MODIFIERS = new Map<string, Modifier>([
  ['Alt', 'Alt'],
  ['Shift', 'Shift'],
  ['Control', 'ControlOrMeta'],
  ['Meta', 'ControlOrMeta'],
]);
/** Their effect is in the value of the `change` that follows. */
const SILENT_KEY = /^(Dead|Process|Unidentified|CapsLock|AltGraph|Fn|)$/;
const LONG_PRESS_MS = 800;

const modifierOf = ({ key = '' }: FlowStep): Modifier | undefined =>
  MODIFIERS.get(key.replace(/(?<=.)(Left|Right)$/, ''));

function needed<Value>(value: Value | undefined, field: string): Value {
  if (value === undefined) throw new LeftOut(`It has no "${field}".`);
  return value;
}

function pointed(step: FlowStep, { held }: FlowState): Omit<StepInput<'dblclick'>, 'action'> {
  const { target, isNear } = targetOf(step);
  const { offsetX: x, offsetY: y } = step;
  const position = isNear || x === undefined || y === undefined ? undefined : { x: Math.floor(x), y: Math.floor(y) };
  return { ...target, position, modifiers: held.size > 0 ? [...held] : undefined };
}

function keepOut(secret: EnteredSecret, { variables, warn }: FlowState): string {
  const before = variables.values;
  const variable = variables.name(secret);
  if (!(variable in before)) warn(`A secret was kept out of the spec. Set ${variable} to it.`);
  return variable;
}

/** A flow doesn't give a field's type, only its selectors. */
const namesOf = ({ selectors = [] }: FlowStep): string[] =>
  selectors.flatMap((chain) => {
    const last = [chain].flat().at(-1) ?? '';
    return /^(?:aria|text)\/([^[]+)/.exec(last)?.[1] ?? namesInSelector(last.replace(/^pierce\/|^xpath\/.*\//, ''));
  });

function change(step: FlowStep, state: FlowState): StepInput[] {
  const [{ target }, text] = [targetOf(step), needed(step.value, 'value')];
  if (text.startsWith('C:\\fakepath\\'))
    throw new LeftOut('A flow holds the name of a file, not the file. Add an upload step.');
  const isKnown = !isCommonValue(text) && Object.values(state.variables.values).includes(text);
  const kind = secretKindAmong(namesOf(step)) ?? (isKnown || hasSecretShape(text) ? 'SECRET' : undefined);
  if (text === '' || !kind) return [{ action: 'fill', ...target, text }];
  return [{ action: 'fill', ...target, env: keepOut({ kind, value: text, account: accountIn(state.made) }, state) }];
}

const reported = (why: string) => (): never => {
  throw new LeftOut(why);
};

export const TRANSLATORS = new Map<string, Translator>(
  Object.entries<Translator>({
    setViewport(step, { warn }) {
      if (step.isMobile || step.hasTouch)
        warn('Only the size is kept: a spec is replayed with a mouse, not with touch.');
      return [{ action: 'viewport', width: needed(step.width, 'width'), height: needed(step.height, 'height') }];
    },
    navigate(step, state) {
      const url = needed(step.url, 'url');
      if (!/^(https?|file):/.test(url) || !URL.canParse(url)) throw new LeftOut(`${url} is not a page of an app.`);
      const { origin, href } = new URL(url);
      if (url.startsWith('http')) state.base ??= origin;
      const isUnderBase = href.startsWith(`${state.base}/`);
      const address = hideInAddress(isUnderBase ? href.slice(origin.length) : url, (secret) => keepOut(secret, state));
      return [{ action: 'goto', [isUnderBase ? 'path' : 'url']: address }];
    },
    click(step, state) {
      const { button = 'primary', duration = 0 } = step;
      if (button === 'back' || button === 'forward') return [{ action: button }];
      if (duration >= LONG_PRESS_MS)
        state.warn(`The button was held for ${Math.round(duration)} ms; the spec only clicks.`);
      return [
        {
          action: 'click',
          ...pointed(step, state),
          button: ({ primary: undefined, auxiliary: 'middle', secondary: 'right' } as const)[button],
        },
      ];
    },
    doubleClick: (step, state) => [{ action: 'dblclick', ...pointed(step, state) }],
    hover: (step) => [{ action: 'hover', ...targetOf(step).target }],
    change,
    keyDown(step, { held, rest }) {
      const [key, modifier] = [needed(step.key, 'key'), modifierOf(step)];
      // A key that was let go in another window, as after Alt+Tab, has no keyUp.
      const next =
        modifier && rest.find((later) => /^key(Up|Down)$/.test(later.type) && modifierOf(later) === modifier);
      if (modifier && next && next.type === 'keyUp') held.add(modifier);
      if (modifier || SILENT_KEY.test(key)) return [];
      return [
        { action: 'press', key: [...held, { ' ': 'Space', '\r': 'Enter', '\n': 'Enter' }[key] ?? key].join('+') },
      ];
    },
    keyUp(step, { held }) {
      const modifier = modifierOf(step);
      if (modifier) held.delete(modifier);
      return [];
    },
    scroll: (step) => [
      {
        action: 'scroll',
        ...(step.selectors ? targetOf(step).target : { frame: framesOf(step) }),
        x: step.x ?? 0,
        y: step.y ?? 0,
      },
    ],
    close: () => [{ action: 'close_tab' }],
    waitForElement: (step, { warn }) => waitForElement(step, warn),
    waitForExpression: reported('It holds a script, and a spec runs none. Write a check in its place.'),
    customStep: reported('It stands for a script of its own, and a spec runs none.'),
    emulateNetworkConditions: reported('A spec does not slow the network down.'),
  }),
);

/** Chrome only waits for the navigation. The path is checked up to where an id may begin. */
export function navigationCheck({ type, assertedEvents = [] }: FlowStep): StepInput[] {
  const url = assertedEvents.findLast((event) => event.type === 'navigation')?.url ?? '';
  const path =
    type !== 'navigate' && /^https?:/.test(url) && URL.canParse(url)
      ? new URL(url).pathname.replace(/(?<=\/)[^/]*\d.*/, '')
      : '';
  return path.length > 1 ? [{ action: 'expect_url_contains', text: path }] : [];
}
