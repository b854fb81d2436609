// Groups the changes to a suite by their cause, and words each group.
import { describeReach, formatInline } from '@witness/shared-schema';
import type { LoadedSpec } from '../../spec/loaded-spec.ts';
import type { Change } from './plan.ts';

/** The changes, in any spec, that one change to the app calls for. */
export interface ChangeGroup {
  /** Such as `"Save" is now "Save changes"`. */
  cause: string;
  /** `FILE:LINE` of each step. */
  places: string[];
  /** The names of the specs that run those steps. */
  specs: string[];
  /** The fields that change in its first step. */
  before: string;
  after: string;
  /** It moves a step to a renamed control, or gives a view a new outline. */
  isJudgement: boolean;
}

const PLACES_NAMED = 6;
const LINES_NAMED = 3;

export const placeOf = ({ places }: LoadedSpec, index: number): string =>
  `${places[index]?.file}:${places[index]?.line}`;

/** Of an outline, the first elements that the other one lacks, without their boxes and looks. */
function linesOnlyIn(outline: unknown, other: unknown): string {
  const [own = [], others = []] = [outline, other].map((lines) =>
    (lines as string[]).map((line) => line.split(/ @| \| /)[0]!.trim()),
  );
  return own
    .filter((line) => !others.includes(line))
    .slice(0, LINES_NAMED)
    .join(', ');
}

function beforeAndAfter(step: Record<string, unknown>, { fields }: Change): Pick<ChangeGroup, 'before' | 'after'> {
  if (fields.outline)
    return { before: linesOnlyIn(step.outline, fields.outline), after: linesOnlyIn(fields.outline, step.outline) };
  const shown = (values: Record<string, unknown>): string =>
    formatInline(
      Object.fromEntries(['action', 'selector', ...Object.keys(fields)].map((name) => [name, values[name]])),
    );
  return { before: shown(step), after: shown({ ...step, ...fields }) };
}

export function groupChanges(plans: { loaded: LoadedSpec; changes: Change[] }[]): ChangeGroup[] {
  const all = plans.flatMap(({ loaded, changes }) => changes.map((change) => ({ loaded, change })));
  return [...new Set(all.map(({ change }) => change.cause))].map((cause) => {
    const members = all.filter(({ change }) => change.cause === cause);
    const { loaded, change } = members.find((member) => !member.change.needs) ?? members[0]!;
    return {
      cause,
      places: [...new Set(members.map((member) => placeOf(member.loaded, member.change.index)))],
      specs: [...new Set(members.map((member) => member.loaded.name))],
      ...beforeAndAfter(loaded.spec.steps[change.index]!, change),
      isJudgement: members.some((member) => member.change.isJudgement),
    };
  });
}

export function describeGroup({ cause, places, specs, before, after }: ChangeGroup): string {
  const more = places.length > PLACES_NAMED ? `, and ${places.length - PLACES_NAMED} more` : '';
  return [
    `${cause.replace(/\.$/, '')}: ${describeReach(places.length, specs.length)}`,
    before && `  - ${before}`,
    after && `  + ${after}`,
    `  at ${places.slice(0, PLACES_NAMED).join(', ')}${more}`,
  ]
    .filter(Boolean)
    .join('\n');
}
