// Presents a surviving mutant in the result and the report.
import { join } from 'node:path';
import { type Finding, formatInline, orderFields, type ResultImage } from '@witness/shared-schema';
import { writeOutput } from '../../support/own-files.ts';
import type { Proposal } from '../spec-editor.ts';
import { describeEffect } from './describe-difference.ts';
import { placeForCheck } from './fix.ts';
import type { InspectedSurvivor } from './inspect-survivors.ts';
import type { Survivor } from './strength-result.ts';
import type { Measurement } from './watched-run.ts';

const NO_CHECK = 'No check of one element tells it apart on every machine; an expect_screenshot step would.';

function keepPictures(
  { before, after, advice: [first] }: InspectedSurvivor,
  outDir: string,
  number: number,
): ResultImage[] {
  const { box, difference } = first ?? {};
  const outlined = difference?.fact === 'extra' ? 'after' : 'before';
  return (['before', 'after'] as const).flatMap((role) => {
    const [picture, path] = [{ before, after }[role], `breaks/${number}-${role}.png`];
    if (!picture) return [];
    writeOutput(join(outDir, path), picture);
    const isOutlined =
      box && difference?.depth === undefined && (role === outlined || /^(style|text)/.test(difference?.fact ?? ''));
    return { role, path, ...(isOutlined && { box }) };
  });
}

/** A survivor for the result, and the same for the report, with its pictures written. `fixes` is there with `fix`. */
export function presentSurvivor(
  { loaded, replay }: Measurement,
  survivor: InspectedSurvivor,
  number: number,
  fixes?: Map<InspectedSurvivor, Proposal>,
): [Survivor, Finding] {
  const { trial, gesture, advice, source } = survivor;
  const { kind, subject } = trial.mutant;
  const { steps } = loaded.spec;
  const first = advice[0]!;
  const fix = fixes?.get(survivor);
  const written = fix?.insert ?? first.step;
  const after = placeForCheck(steps, gesture);
  const check = written && { step: orderFields(written), after: after + 1, place: loaded.places[after] };
  const headline = `The spec still passes with ${subject}`;
  const effect = describeEffect(first, steps[gesture]!, gesture);
  const next = fix ? `Its check was added after step ${after + 1}.` : `Its check belongs after step ${after + 1}.`;
  const about = { kind, selector: first.selector, source };
  return [
    {
      ...about,
      detail: `${headline}${source ? ` (${source})` : ''}. ${effect}`,
      check,
      fixed: fixes && fix !== undefined,
    },
    {
      ...about,
      detail: `${headline}.`,
      causes: [effect, check ? next : NO_CHECK],
      suggestion: check && formatInline(check.step),
      images: keepPictures(survivor, replay.outDir, number),
    },
  ];
}
