// Stores screenshot baselines, and compares the page with them.
import { formatViewport } from '../../spec/viewport.ts';
import { isTooLarge, refuseTooLarge, sizeOfPng } from './size-limit.ts';
import { DEFAULT_THRESHOLD } from '@witness/shared-schema';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { fileNameOf } from '../../spec/picture-name.ts';
import { firstLineOf, NoVerdict } from '../../support/errors.ts';
import { writeAtomically } from '../../support/write-file.ts';
import { StepFailure } from '../failure.ts';
import { retry } from '../retry.ts';
import type { Session } from '../session.ts';
import type { Handler, StepRun } from '../step-run.ts';
import { captureStable } from './capture.ts';
import { comparePictures, type Comparison } from './compare.ts';
import { keepImage } from './keep-image.ts';
import { BASELINE_VERSION, stamped, stampOf } from './stamp.ts';

const isCi = (): boolean => !/^(|0|false)$/i.test(process.env.CI ?? '');
const percent = (share: number): string => `${Number((share * 100).toPrecision(3))}%`;

/** `own` is where new baselines go. `used` is that, or one that dsh-verify left in the output folder. */
function baselinePaths(run: StepRun, name: string): { own: string; used: string; shown: string } {
  const { loaded, options, browser } = run.session.setup;
  const beside = join(`${loaded.file.replace(/\.jsonc?$/i, '')}.baselines`, `${browser}-${process.platform}`);
  const size = formatViewport(options.viewport ?? loaded.spec.viewport);
  const file = size === formatViewport(loaded.spec.viewport) ? `${name}.png` : `${name}@${size}.png`;
  const own = join(options.baselineDir ?? beside, file);
  const used = [own, join(options.outDir, 'baselines', file)].find((path) => existsSync(path)) ?? own;
  return { own, used, shown: relative(options.cwd, own).replaceAll(sep, '/') };
}

export function storeBaseline(run: StepRun, name: string, picture: Buffer): string {
  const { own, shown } = baselinePaths(run, name);
  if (run.session.setup.options.hooks?.screenshots === false) return 'Not stored.';
  writeAtomically(own, stamped(picture));
  keepImage(run, { role: 'screenshot', path: `diffs/${name}-baseline.png` }, picture);
  return `Stored ${shown}.`;
}

/** Ends a replay that lacked baselines, with no verdict. Its pictures become them only if its other steps held. */
export function settleMissingBaselines({ missingBaselines, setup }: Session, haveStepsHeld: boolean): never {
  const missing = `There was no baseline at ${missingBaselines.map(({ shown }) => shown).join(', ')}, so nothing was compared.`;
  if (!haveStepsHeld) throw new NoVerdict(`${missing} None was written, since another step failed.`);
  if (setup.options.hooks?.screenshots === false)
    throw new NoVerdict(`${missing} Run the spec first, which writes it.`);
  for (const { path, picture } of missingBaselines) writeAtomically(path, stamped(picture));
  throw new NoVerdict(`${missing} It has been written: look at it, and run again to compare.`);
}

function compareWith(path: string, baseline: Buffer, picture: Buffer, tolerance: number): Comparison {
  if (stampOf(baseline).version > BASELINE_VERSION) {
    throw new NoVerdict(`The baseline ${path} was written by a newer Witness. Update Witness.`);
  }
  // A wide picture and a tall one are compared on a canvas that holds both.
  const [was, is] = [sizeOfPng(baseline), sizeOfPng(picture)];
  if (isTooLarge({ width: Math.max(was.width, is.width), height: Math.max(was.height, is.height) })) {
    const sizes = `The picture is ${is.width} × ${is.height}, and its baseline ${was.width} × ${was.height}`;
    throw new StepFailure({ detail: `${sizes}. If the change is meant, pass --update-baselines.` });
  }
  try {
    return comparePictures(baseline, picture, tolerance);
  } catch (error) {
    throw new NoVerdict(
      `The baseline ${path} is not a readable PNG (${firstLineOf(error)}). Restore it, or pass --update-baselines.`,
    );
  }
}

export const expectScreenshot: Handler<'expect_screenshot'> = async (step, run) => {
  const name = fileNameOf(step.name, run.index);
  const { used, shown } = baselinePaths(run, name);
  const { updateBaselines } = run.session.setup.options;
  const keepCandidate = (picture: Buffer): void =>
    keepImage(run, { role: 'actual', path: `diffs/${name}-actual.png` }, stamped(picture, shown));

  if (updateBaselines || !existsSync(used)) {
    const picture = await retry(run, () => captureStable(run, step), { thorough: true });
    if (updateBaselines) return storeBaseline(run, name, picture);
    if (!isCi()) {
      run.session.missingBaselines.push({ path: used, shown, picture });
      keepCandidate(picture);
      return 'There is no baseline, so nothing was compared.';
    }
    keepCandidate(picture);
    const causes = [
      'In CI none is created. Adopt the candidate with `witness update --from` this output folder, and commit it.',
    ];
    throw new StepFailure({ detail: `There is no baseline at ${shown}.`, causes });
  }

  const baseline = await readFile(used);
  refuseTooLarge(`The baseline ${used}`, sizeOfPng(baseline), 'Restore it, or pass --update-baselines.');
  let last: { picture: Buffer; comparison: Comparison } | undefined;
  const attempt = async (): Promise<string> => {
    const picture = await captureStable(run, step);
    if (!last?.picture.equals(picture))
      last = { picture, comparison: compareWith(used, baseline, picture, step.tolerance) };
    const { share, sizes } = last.comparison;
    const { threshold = DEFAULT_THRESHOLD } = step;
    const [expected, found] = sizes[0] === sizes[1] ? [`at most ${percent(threshold)}`, percent(share)] : sizes;
    const isWithinThreshold = sizes[0] === sizes[1] && share <= threshold;
    const patch = isWithinThreshold && step.threshold === undefined ? last.comparison.solidPatch() : undefined;
    if (isWithinThreshold && !patch) return `${found} of the pixels differ.`;
    const fault = patch
      ? `A solid patch at ${patch.x}, ${patch.y} differs from the baseline`
      : sizes[0] === sizes[1]
        ? `${found} of the pixels differ from the baseline; ${expected} may`
        : `The picture is ${found}, and its baseline ${expected}`;
    throw new StepFailure({
      detail: `${fault}. See diffs/${name}-diff.png; if the change is meant, pass --update-baselines.`,
      expected,
      found,
    });
  };
  return retry(run, attempt, { thorough: true }).catch((error: unknown) => {
    if (error instanceof StepFailure && last) {
      keepImage(run, { role: 'baseline', path: `diffs/${name}-baseline.png` }, baseline);
      keepCandidate(last.picture);
      keepImage(run, { role: 'diff', path: `diffs/${name}-diff.png` }, last.comparison.diff());
    }
    throw error;
  });
};
