// Lists the faults that `strength` can inject, and samples them within its budget.
import { createHash } from 'node:crypto';
import type { Listener, MutationPlan } from '@witness/extension/page';
import type { Step } from '@witness/shared-schema';
import { factsAt, type FrameSample } from './checkpoint.ts';
import type { WatchedRun } from './watched-run.ts';

export type MutantKind = 'rule' | 'listener' | 'text' | 'request';

/** One small fault to inject; the docs and results call it a "break". Gestures are named by their steps' indexes. */
export interface Mutant {
  kind: MutantKind;
  id: string;
  /** What is broken, as words that fit "with ...". */
  subject: string;
  plan: MutationPlan;
  /** The first gesture after which it could show. */
  from: number;
  /** The gestures during which a listener or a text is broken. */
  armed?: number[];
  /** For a rule: the elements that it applies to, after each of a few gestures. */
  samples?: Map<number, FrameSample[]>;
  /** For a text. */
  element?: { frame: string; path: string };
  request?: string;
  source?: string;
  /** Seldom has an effect, so it is tried only if the budget leaves room. */
  isLowPriority?: boolean;
}

/** A hover may hide a rule's effect after one gesture, and not after the next. */
const MOST_SAMPLED_GESTURES = 3;
const DECISIVE_EVENT = /^(click|dblclick|submit|change|input|drop|paste)$/;
const PLAIN_EVENT = /^(key(down|up|press)|(mouse|pointer)(down|up)|contextmenu|wheel|scroll)$/;
/** The pointer passes over things on its way to a click, and the focus follows it. */
const PASSING_EVENT =
  /^((mouse|pointer)(over|out|enter|leave|move|rawupdate)|focus(in)?|select(start|ionchange)|(got|lost)pointercapture)$/;

function ruleMutants({ checkpoints }: WatchedRun): Mutant[] {
  const found = new Map<string, Required<Pick<Mutant, 'samples'>> & Mutant>();
  for (const [gesture, checkpoint] of checkpoints) {
    for (const [frame, { survey }] of Object.entries(checkpoint)) {
      for (const { key, selector, samples } of survey?.rules.filter((rule) => rule.samples.length > 0) ?? []) {
        const subject = `the CSS rule ${selector} removed`;
        const rule = found.get(key) ?? {
          kind: 'rule',
          id: key,
          subject,
          plan: { rule: key },
          from: gesture,
          samples: new Map(),
        };
        found.set(key, rule);
        if (!rule.samples.has(gesture) && rule.samples.size >= MOST_SAMPLED_GESTURES) continue;
        rule.samples.set(gesture, [
          ...(rule.samples.get(gesture) ?? []),
          ...samples.map((sample) => ({ ...sample, frame })),
        ]);
      }
    }
  }
  return [...found.values()];
}

function shouldSilence({ type }: Listener, hasActed: boolean, { action }: Step): boolean {
  if (PASSING_EVENT.test(type)) return hasActed && /^(hover|drag)$/.test(action);
  return hasActed || DECISIVE_EVENT.test(type) || PLAIN_EVENT.test(type);
}

/** A framework has one listener for all its buttons, so a listener is silenced for one target at a time. */
function listenerMutants({ listeners }: WatchedRun, steps: Step[]): Mutant[] {
  const found = new Map<string, Required<Pick<Mutant, 'armed'>> & Mutant>();
  for (const { listener, hasActed, gesture, file } of listeners) {
    const step = steps[gesture]!;
    if (!shouldSilence(listener, hasActed, step)) continue;
    const { key, type, holder, line, isDelegated } = listener;
    const { selector, key: pressed, position } = step as Record<string, unknown>;
    const id = JSON.stringify([key, step.action, selector, pressed, position]);
    const silenced = found.get(id) ?? {
      kind: 'listener',
      id,
      subject: `the ${type} listener on ${holder} silenced at step ${gesture + 1}`,
      plan: { listener: key },
      from: gesture,
      armed: [],
      source: line ? `${file}:${line}` : file,
      isLowPriority: true,
    };
    found.set(id, silenced);
    if (!silenced.armed.includes(gesture)) silenced.armed.push(gesture);
    if (hasActed || (DECISIVE_EVENT.test(type) && !isDelegated)) silenced.isLowPriority = false;
  }
  return [...found.values()];
}

function textMutants({ checkpoints }: WatchedRun, controls: WatchedRun[]): Mutant[] {
  const found = new Map<string, Mutant>();
  const kinds = new Set<string>();
  const gestures = [...checkpoints.keys()];
  for (const [gesture, checkpoint] of checkpoints) {
    for (const [frame, state] of Object.entries(checkpoint)) {
      for (const { path, kind, from } of state.survey?.texts ?? []) {
        const { text } = factsAt(state, path);
        if (!text || controls.some((run) => factsAt(run.checkpoints.get(gesture)?.[frame], path).text !== text))
          continue;
        const id = `${frame} ${path}`;
        const earlier = found.get(id);
        if (earlier) earlier.armed = gestures.filter((each) => each >= earlier.from && each <= gesture);
        // Of many elements alike, such as a calendar's cells, only the first becomes a mutant.
        const family = `${frame} ${path.replace(/:\d+/g, '')} ${kind}`;
        if (earlier || kinds.has(family + gesture)) continue;
        kinds.add(family + gesture);
        const subject = `the text ${JSON.stringify(from.trim())} frozen from step ${gesture + 1}`;
        const words = from.trim()
          ? subject
          : `the text ${JSON.stringify(text)} kept from showing at step ${gesture + 1}`;
        found.set(id, {
          kind: 'text',
          id,
          subject: words,
          plan: { text: { path, from } },
          from: gesture,
          armed: [gesture],
          element: { frame, path },
        });
      }
    }
  }
  return [...found.values()];
}

const requestMutants = ({ requests }: WatchedRun): Mutant[] =>
  [...requests].map(([request, from]) => ({
    kind: 'request',
    id: request,
    subject: `the request ${request} failing`,
    plan: {},
    from,
    request,
  }));

export const findMutants = (survey: WatchedRun, controls: WatchedRun[], steps: Step[]): Mutant[] => [
  ...ruleMutants(survey),
  ...listenerMutants(survey, steps),
  ...textMutants(survey, controls),
  ...requestMutants(survey),
];

/** The kinds take turns, each in an order that the seed alone decides. The chosen come back in the order of the steps. */
export function chooseMutants<Choice extends Pick<Mutant, 'kind' | 'id' | 'from' | 'isLowPriority'>>(
  all: Choice[],
  budget: number,
  seed: number,
): Choice[] {
  const turns = new Map<string, number>();
  return all
    .map((choice) => ({ choice, lot: createHash('sha256').update(`${seed} ${choice.id}`).digest().readUInt32BE() }))
    .toSorted((one, other) => one.lot - other.lot)
    .map(({ choice }) => {
      const queue = `${choice.kind} ${choice.isLowPriority === true}`;
      turns.set(queue, (turns.get(queue) ?? (choice.isLowPriority ? all.length : 0)) + 1);
      return { choice, turn: turns.get(queue)! };
    })
    .toSorted((one, other) => one.turn - other.turn)
    .slice(0, budget)
    .map(({ choice }) => choice)
    .toSorted((one, other) => one.from - other.from);
}
