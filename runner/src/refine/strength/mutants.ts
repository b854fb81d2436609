// Lists the faults that `strength` can inject, and samples them within its budget.
import { createHash } from 'node:crypto';
import type { Listener, MutationPlan } from '@witness/extension/page';
import type { Step } from '@witness/shared-schema';
import { SnapshotText } from '@witness/shared-schema/evidence';
import { clipped } from '../../support/printable.ts';
import { BROWSER, factsAt, type FrameSample, type FrameState } from './checkpoint.ts';
import { FILE, type SentField } from './traffic-mutants.ts';
import type { WatchedRun } from './watched-run.ts';

export type MutantKind = 'rule' | 'listener' | 'text' | 'list' | 'request' | 'field' | 'download';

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
  /** For a text or a list's item. */
  element?: { frame: string; path: string };
  request?: string;
  /** What is left out of that request. Without it, the request fails. */
  field?: SentField;
  source?: string;
}

/** A hover may hide a rule's effect after one gesture, and not after the next. */
const MOST_SAMPLED_GESTURES = 3;
const LONGEST_ITEM = 40;
const DECISIVE_EVENT = /^(click|dblclick|submit|change|input|drop|paste)$/;
/** The pointer passes over things on its way to a click, and the focus follows it. */
const PASSING_EVENT =
  /^((mouse|pointer)(over|out|enter|leave|move|rawupdate)|focus(in|out)?|select(start|ionchange)|(got|lost)pointercapture)$/;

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
          plan: { rules: [key] },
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

/** One after which nothing happened, such as a framework's for every event, was not exercised by the journey. */
function shouldSilence({ type, isDelegated }: Listener, hasActed: boolean, { action }: Step): boolean {
  if (PASSING_EVENT.test(type)) return hasActed && /^(hover|drag)$/.test(action);
  return hasActed || (DECISIVE_EVENT.test(type) && !isDelegated);
}

/** A framework has one listener for all its buttons, so a listener is silenced for one target at a time. */
function listenerMutants({ listeners }: WatchedRun, steps: Step[]): Mutant[] {
  const found = new Map<string, Required<Pick<Mutant, 'armed'>> & Mutant>();
  for (const { listener, hasActed, gesture, file } of listeners) {
    const step = steps[gesture]!;
    if (!shouldSilence(listener, hasActed, step)) continue;
    const { key, type, holder, line } = listener;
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
    };
    found.set(id, silenced);
    if (!silenced.armed.includes(gesture)) silenced.armed.push(gesture);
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

/** The items of a frame's lists and tables, by their paths. */
function itemsOf({ snapshot, paths = {} }: FrameState = {}): Map<string, string> {
  if (!snapshot) return new Map();
  const text = new SnapshotText(snapshot);
  const items = Object.values(snapshot.nodes).filter(({ role }) => role === 'listitem' || role === 'row');
  return new Map(items.map((node) => [paths[node.id]!, text.runsOf(node).join(' ')]));
}

/** For each list that a gesture brought or added to: its last new item. */
function listMutants({ checkpoints }: WatchedRun, controls: WatchedRun[]): Mutant[] {
  const found = new Map<string, Mutant>();
  let earlier = new Set<string>();
  for (const [gesture, checkpoint] of checkpoints) {
    for (const [frame, state] of Object.entries(checkpoint)) {
      const others = controls.map((run) => itemsOf(run.checkpoints.get(gesture)?.[frame]));
      for (const [path, text] of gesture === 0 ? [] : itemsOf(state)) {
        const [, list] = /^(.*)\/[^/]+:\d+$/.exec(path) ?? [];
        if (!list || !text || earlier.has(text) || others.some((items) => !items.has(path))) continue;
        const id = `${frame} ${list} ${gesture}`;
        const subject = `the item ${JSON.stringify(clipped(text, LONGEST_ITEM))} missing from its list at step ${gesture + 1}`;
        const where = { from: gesture, armed: [gesture], element: { frame, path } };
        found.set(id, { kind: 'list', id, subject, plan: { item: path }, ...where });
      }
    }
    earlier = new Set([...earlier, ...Object.values(checkpoint).flatMap((state) => [...itemsOf(state).values()])]);
  }
  return [...found.values()];
}

function fieldMutants({ fields }: WatchedRun): Mutant[] {
  const mutants = fields.toReversed().map(({ gesture: from, ...field }): [string, Mutant] => {
    const subject = `the field ${JSON.stringify(field.name)} left out of ${field.request}`;
    return [subject, { kind: 'field', id: subject, subject, plan: {}, from, request: field.request, field }];
  });
  return [...new Map(mutants).values()];
}

const downloadMutants = ({ checkpoints }: WatchedRun): Mutant[] =>
  [...checkpoints].flatMap(([from, checkpoint]) => {
    const subject = `the file that step ${from + 1} downloads empty`;
    return checkpoint[BROWSER]?.outside?.[FILE] ? { kind: 'download', id: subject, subject, plan: {}, from } : [];
  });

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
  ...listMutants(survey, controls),
  ...requestMutants(survey),
  ...fieldMutants(survey),
  ...downloadMutants(survey),
];

/** These can be made and undone on a page as it stands. Each of the others needs a replay. */
export const canBreakInPlace = ({ kind }: Pick<Mutant, 'kind'>): boolean => /^(rule|text|list)$/.test(kind);

/** The kinds take turns, each in an order that the seed alone decides. The chosen come back in the order of the steps. */
export function chooseMutants<Choice extends Pick<Mutant, 'kind' | 'id' | 'from'>>(
  all: Choice[],
  budget: number,
  seed: number,
  mostReplays = Infinity,
): Choice[] {
  let replays = 0;
  const turns = new Map<string, number>();
  return all
    .map((choice) => ({ choice, lot: createHash('sha256').update(`${seed} ${choice.id}`).digest().readUInt32BE() }))
    .toSorted((one, other) => one.lot - other.lot)
    .map(({ choice }) => {
      turns.set(choice.kind, (turns.get(choice.kind) ?? 0) + 1);
      return { choice, turn: turns.get(choice.kind)! };
    })
    .toSorted((one, other) => one.turn - other.turn)
    .filter(({ choice }) => canBreakInPlace(choice) || ++replays <= mostReplays)
    .slice(0, budget)
    .map(({ choice }) => choice)
    .toSorted((one, other) => one.from - other.from);
}
