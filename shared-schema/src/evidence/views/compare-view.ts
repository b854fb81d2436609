// Compares a page with a recorded outline. Losing is a fault, changing is a notice, and adding is free.
import { turnedArrangements } from './arrangement.ts';
import { areaOf } from './boxes.ts';
import type { Comparison, ViewFault } from './comparison.ts';
import { describe } from './elements.ts';
import { type ChangedLook, changedLooks } from './fallen-looks.ts';
import { groupBy } from './group-by.ts';
import { hiddenPartsShown, lostLayout } from './lost-layout.ts';
import { PAINT_JUDGES } from './lost-paint.ts';
import { goneParts, partsStillLoading, rewordings, wordsTurnedToCode } from './lost-parts.ts';
import { INLINE_STYLE, isPaint } from './viewed-page.ts';

export interface ViewDifferences {
  /** One for each lost rule, however many elements it touched. The most telling come first. */
  faults: ViewFault[];
  /** What was tuned or reworded, a phrase each. */
  notices: string[];
}

function faultOf(comparison: Comparison, change: ChangedLook, turned: ViewFault[]): ViewFault[] {
  const { line, look, cause } = change;
  if (cause === undefined) return [];
  // The `::after` that clears floats draws nothing, and counts as layout.
  if (isPaint(look.name) && look.value !== 'empty') {
    const how = PAINT_JUDGES[look.name](change, comparison.page);
    return how ? [{ kind: 'look', lines: [line], detail: `${describe(line)} ${how}.`, look, cause }] : [];
  }
  const shown = comparison.isRecordedSize && lostLayout(comparison, change, turned);
  if (!shown) return [];
  return [
    {
      ...shown,
      kind: 'arrangement',
      look,
      cause: shown.lines[0] === line ? cause : cause.replace('gave it', `gave ${describe(line)}`),
    },
  ];
}

function merged(faults: ViewFault[]): ViewFault {
  const first = faults.reduce((one, other) =>
    other.kind === one.kind && areaOf(other.lines[0]!.box) > areaOf(one.lines[0]!.box) * 2 ? other : one,
  );
  const others = first.others ?? new Set(faults.map(({ lines }) => lines[0])).size - 1;
  return { ...first, others, lines: [...new Set([first, ...faults].flatMap(({ lines }) => lines))] };
}

export function compareView(comparison: Comparison): ViewDifferences {
  const { isRecordedSize, variable, page } = comparison;
  const changes = changedLooks(comparison);
  const turned = isRecordedSize ? turnedArrangements(comparison) : [];
  const fallen = [...changes.flatMap((change) => faultOf(comparison, change, turned)), ...hiddenPartsShown(comparison)];
  const loading = partsStillLoading(comparison);
  const faults = [
    ...loading,
    ...fallen.filter(({ kind }) => kind === 'arrangement'),
    ...(isRecordedSize && loading.length === 0 ? goneParts(comparison) : []),
    ...fallen.filter(({ kind }) => kind === 'look'),
    // A lost layout turns what is around it too.
    ...(fallen.some(({ kind }) => kind === 'arrangement') ? [] : turned),
    ...wordsTurnedToCode(comparison),
  ];
  const rules = new Set(faults.map(({ look }) => look?.rule));
  // In a list, a look that another rule or a script now gives belongs to other data.
  const isByData = ({ line, node, look, cause }: ChangedLook): boolean =>
    !cause && variable.has(line) && (look.rule === INLINE_STYLE || page.settersOf(node)[look.name]?.rule !== look.rule);
  const tuned = changes.filter((change) => isRecordedSize && !rules.has(change.look.rule) && !isByData(change));
  const tunings = [...groupBy(tuned, ({ look }) => look.rule + look.name).values()].map(([change]) => {
    const { line, look, value } = change!;
    return `the ${look.name} of ${describe(line)} went from ${look.value} to ${value}`;
  });
  return {
    faults: [...groupBy(faults, ({ kind, look }) => look?.rule || kind).values()].map(merged),
    notices: [...new Set([...rewordings(comparison), ...tunings])],
  };
}
