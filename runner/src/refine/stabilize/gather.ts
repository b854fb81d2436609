// One replay of `stabilize`: what each step did, and what the page showed where a check did not hold.
import { escapePattern, textAsPattern, matchesPattern, type Step, type StepResult } from '@witness/shared-schema';
import type { StepView } from '../../replay/options.ts';
import { ignoreIfPageGone } from '../../replay/page-gone.ts';
import { startsGesture } from '../../spec/gestures.ts';
import { restate } from '../restate.ts';
import type { Fields, Proposal } from '../spec-editor.ts';
import type { Condition } from './conditions.ts';
import type { FreshValues } from './fresh-values.ts';
import type { Plan } from './plan.ts';

export interface Outcome extends StepResult {
  /** Of a failed check: the fields that would make it true, with this run's own values as variables again. */
  fields?: Fields;
  /** Of a check with a number in it, after a write: the same, from just before the gesture. */
  fieldsBefore?: Fields;
  /** Of a list: how many items it had, and for each of the step's own, the places of those that have it. */
  list?: { size: number; places: number[][] };
  /** How many elements a gesture's selector matched. */
  matches?: number;
}

export interface Replay {
  /** By the index in the spec. An uncaught exception comes after the last. */
  outcomes: (Outcome | undefined)[];
  failedTrials: Map<Proposal, StepResult>;
  /** The gestures after which the page was a new document. */
  loads: Set<number>;
}

/** A trial that does not hold on the settled page is not worth a long wait. */
const TRIAL_TIME_MS = 1500;

export const patternIn = ({ pattern, url, path, text, value }: Fields): string =>
  String(pattern ?? path ?? url ?? textAsPattern(String(text ?? value ?? '')));

/** The path of the gesture's request that is most like the one that the step names. */
function nearestPath(
  { method, path = '' }: Step<'expect_request'>,
  sent: { method: string; path: string }[],
): Fields | undefined {
  const shapeOf = (each: string): string => each.replace(/[^/]*[\d{][^/]*/g, '0');
  const found = sent.find((request) => request.method === method && shapeOf(request.path) === shapeOf(path));
  return found && !matchesPattern(found.path, path, { exact: true }) ? { path: escapePattern(found.path) } : undefined;
}

function withVariables(fields: Fields | undefined, { variables }: StepView): Fields | undefined {
  if (!fields || !['pattern', 'url', 'path', 'text', 'value'].some((name) => fields[name] !== undefined)) return fields;
  const named = [...variables.values].filter(([, value]) => value.includes(variables.unique()));
  const pattern = named.reduce(
    (text, [name, value]) => text.replaceAll(escapePattern(value), () => `{$${name}}`),
    patternIn(fields),
  );
  return { pattern: pattern.replaceAll(variables.unique(), '{unique}') };
}

async function readList(view: StepView, { items = [] }: Step<'expect_list'>): Promise<Outcome['list']> {
  const list = await view.read('list', { items });
  const texts = list?.items ?? [];
  return {
    size: texts.length,
    places: items.map((key) => texts.flatMap((text, at) => (matchesPattern(text, key) ? at : []))),
  };
}

export async function gather(plan: Plan, { hooks }: Condition, fresh?: FreshValues): Promise<Replay> {
  const { editor } = plan;
  const steps = editor.stepsWith(plan.proposals);
  const seen = new Map<number, Partial<Outcome>>();
  const keep = (at: number, more: Partial<Outcome>): void => void seen.set(at, { ...seen.get(at), ...more });
  const isTrial = (at: number): boolean => plan.trials.has(steps[at]!.proposal!);
  const loads = new Set<number>();
  let [gesture, sent]: [number, { method: string; path: string }[]] = [0, []];
  let isTrying = false;

  const result = await editor.replay(
    {
      ...hooks,
      isTrial,
      timeFor: (_step, at) => (steps[at] && isTrial(at) ? TRIAL_TIME_MS : undefined),
      onContext(context, app) {
        context.on('request', (request) => {
          sent.push({ method: request.method(), path: URL.parse(request.url())?.pathname ?? '' });
          if (!isTrying && request.isNavigationRequest() && request.method() === 'GET') loads.add(gesture);
        });
        return hooks.onContext?.(context, app);
      },
      async beforeStep(view) {
        const { index } = steps[view.index]!;
        isTrying = view.step.kept ?? false;
        if (index === undefined || !startsGesture(view.step)) return;
        await fresh?.fitToField(view, index);
        const followers = plan.followersOf(index);
        const counted = followers.filter(
          ([, step]) => step.action === 'expect_text' && /\d/.test(patternIn(step)) && !step.transient,
        );
        const isWritten =
          followers.some(([, { action }]) => action === 'expect_request') || view.step.action === 'click';
        if (counted.length > 0 && isWritten && view.page()) {
          await view.settleWithoutTimers();
          for (const at of counted
            .map(([own]) => steps.findIndex((each) => each.index === own))
            .filter((each) => each >= 0)) {
            keep(at, {
              fieldsBefore: withVariables(
                await restate(editor, view.of(at), steps[at]!.step).catch(ignoreIfPageGone),
                view,
              ),
            });
          }
        }
        if ('selector' in view.step && view.step.selector?.includes('=/')) {
          await view.settleWithoutTimers();
          keep(view.index, { matches: await (await view.target())?.page().locator(view.step.selector).count() });
        }
        [gesture, sent] = [index, []];
      },
      async afterStep(view, { status, kind }) {
        const { step } = view;
        if (step.kept) return;
        if (step.action === 'expect_list' && step.items)
          keep(view.index, { list: await readList(view, step).catch(ignoreIfPageGone) });
        else if (status === 'failed' && kind === 'check') {
          const fields =
            step.action === 'expect_request'
              ? nearestPath(step, sent)
              : await restate(editor, view, step).catch(ignoreIfPageGone);
          keep(view.index, { fields: withVariables(fields, view) });
        }
      },
    },
    { steps, settings: { variables: plan.variables } },
  );

  const replay: Replay = { outcomes: [], failedTrials: new Map(), loads };
  for (const [at, step] of result.steps.entries()) {
    const { index = at < steps.length ? undefined : editor.loaded.spec.steps.length, proposal } = steps[at] ?? {};
    if (index !== undefined) replay.outcomes[index] = { ...step, ...seen.get(at) };
    else if (step.status !== 'passed') replay.failedTrials.set(proposal!, step);
  }
  return replay;
}
