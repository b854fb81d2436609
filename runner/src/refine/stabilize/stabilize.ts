// `stabilize`: replays a spec under conditions that must not matter, mends what varied, and adds the Kept claims.
import { wordingOf } from '@witness/shared-schema';
import { describeFailure, type MaintainOptions, type SpecChange, SpecEditor } from '../spec-editor.ts';
import { conditionsFor } from './conditions.ts';
import { FreshValues, type Reach, usesUpData } from './fresh-values.ts';
import { gather, type Outcome, type Replay } from './gather.ts';
import { settleKeptClaims, tryKeptClaims } from './kept-claims.ts';
import { Plan } from './plan.ts';
import { repairSelector } from './repair-selector.ts';
import { OTHER_WAYS, planRepairs } from './repairs.ts';

export const DEFAULT_RUNS = 3;
/** Each mended selector makes the replays begin again. */
const MOST_RESTARTS = 4;
/** Which typed values are made unique. The next is tried if the journey can't get through with these. */
const REACHES: Reach[] = ['named', 'all', 'identity'];

export interface StabilizeOptions extends MaintainOptions {
  /** How many replays are compared. */
  runs?: number;
  /** Hears of each replay as it begins. */
  onProgress?(words: string): void;
}

type Notes = Pick<SpecChange, 'changes' | 'remaining' | 'notices'>;

/** The first gesture that failed, or write that the server refused. What follows it says nothing. */
function obstacleIn({ outcomes }: Replay): [number, Outcome] | undefined {
  const index = outcomes.findIndex((outcome) => {
    if ((outcome?.matches ?? 0) > 1) return true;
    return (
      outcome?.status === 'failed' &&
      (outcome.kind === 'gesture' || (outcome.action === 'expect_request' && !outcome.fields))
    );
  });
  return index < 0 ? undefined : [index, outcomes[index]!];
}

/** Ends early at an obstacle, with the replay that met it last. */
async function replayAll(
  plan: Plan,
  fresh: FreshValues | undefined,
  { runs = DEFAULT_RUNS, onProgress }: StabilizeOptions,
): Promise<Replay[]> {
  const conditions = conditionsFor(plan.editor.loaded.spec);
  let replays: Replay[] = [];
  for (let restarts = 0; replays.length < runs;) {
    const condition = conditions[replays.length % conditions.length]!;
    onProgress?.(`replay ${replays.length + 1} of ${runs}, ${condition.name}`);
    replays.push(await gather(plan, condition, fresh));
    const obstacle = obstacleIn(replays.at(-1)!);
    if (obstacle && ++restarts <= MOST_RESTARTS && repairSelector(plan, ...obstacle)) replays = [];
    else if (obstacle) break;
  }
  return replays;
}

function describeObstacle(replays: Replay[], [, outcome]: [number, Outcome], isShared: boolean): string {
  if (outcome.status !== 'failed')
    return `${describeFailure({ ...outcome, detail: 'Its number varies, and several elements have its other words.' })} Give it a test id.`;
  if (isShared)
    return `${describeFailure(outcome)} The journey can't be repeated on this server: it depends on data that it changes or uses up. ${OTHER_WAYS}`;
  const advice =
    replays.length > 1
      ? `It failed in 1 of ${replays.length} runs, which is an intermittent bug.`
      : 'Mend the app, or edit the step.';
  return `${describeFailure(outcome)} ${advice}`;
}

async function stabilize(editor: SpecEditor, options: StabilizeOptions): Promise<Notes> {
  const isShared = Boolean(options.allowWrites && !options.reset && !options.offline);
  const refuse = (...remaining: string[]): Notes => ({ changes: [], remaining });
  const usedUp = isShared ? usesUpData(new Plan(editor)) : undefined;
  if (usedUp) {
    const [{ file, line }, step] = [editor.loaded.places[usedUp.gesture]!, editor.loaded.spec.steps[usedUp.gesture]!];
    return refuse(
      `${file}:${line}  ${wordingOf(step)}: this takes away "${usedUp.item}", which the journey did not make, so it uses up its data. ${OTHER_WAYS}`,
    );
  }

  const tried = new Set<string>();
  let firstObstacle: string | undefined;
  for (const reach of REACHES) {
    const plan = new Plan(editor);
    const fresh = isShared ? new FreshValues(plan, reach) : undefined;
    if (tried.size === tried.add(JSON.stringify(fresh?.values)).size) continue;
    if (!options.offline) tryKeptClaims(plan);
    const replays = await replayAll(plan, fresh, options);
    const obstacle = obstacleIn(replays.at(-1)!);
    if (obstacle) {
      firstObstacle ??= describeObstacle(replays, obstacle, isShared);
      continue;
    }
    const refusals = await planRepairs(plan, replays, isShared);
    if (refusals.length > 0) return refuse(...refusals);
    const isProven = plan.changes.length === 0;
    const notices = options.offline
      ? ['Offline, no check that a write is kept is run or added: only the live server can tell.']
      : settleKeptClaims(plan, replays);
    if (!isProven) options.onProgress?.('a last replay, with the changes');
    const settings =
      Object.keys(plan.variables).length > Object.keys(editor.loaded.spec.variables ?? {}).length
        ? { variables: plan.variables }
        : undefined;
    const proposals = plan.proposals.map((proposal) => ({ ...proposal, needsNoProof: isProven }));
    const rejected = [...(await editor.proveAndSave(proposals, { allOrNothing: true, settings })).values()];
    if (rejected.length > 0)
      return refuse(
        ...rejected.map(
          (result) => `${describeFailure(result)} It failed in the last replay.${isShared ? ` ${OTHER_WAYS}` : ''}`,
        ),
      );
    return {
      changes: plan.changes.toSorted((one, other) => one.localeCompare(other, 'en', { numeric: true })),
      remaining: [],
      notices,
    };
  }
  return refuse(firstObstacle!);
}

/** What can't be mended is the app's fault, or the journey's: it is named in `remaining`, and the file is left as it is. */
export function stabilizeSpec(spec: string, options: StabilizeOptions = {}): Promise<SpecChange> {
  const { runs = DEFAULT_RUNS } = options;
  if (!Number.isInteger(runs) || runs < 2) throw new Error('It takes at least 2 runs to see what varies.');
  return SpecEditor.use(spec, options, (editor) => stabilize(editor, options));
}
