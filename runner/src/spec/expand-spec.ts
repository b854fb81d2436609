// Reads a spec file and expands its includes.
import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { checkFlow, formatIssue, isError, LIMITS, parseSpec } from '@witness/shared-schema';
import type { Notice, Path, Place, Spec, Step } from '@witness/shared-schema';
import { messageOf } from '../support/errors.ts';
import { displayPath, withSlashes } from '../support/paths.ts';
import { decodeText, readBytes } from '../support/read-text.ts';
import { baseOf, moveSteps } from './target.ts';

/** A spec file with the steps of its includes in place. */
export interface ExpandedSpec {
  /** There only when `errors` is empty. */
  spec?: Spec;
  places: Place[];
  /** Where a path stands in the file itself. */
  placeOf?: (path: Path) => Place;
  sha256: string;
  /** The file and all that it includes. */
  files: string[];
  errors: Notice[];
  warnings: Notice[];
}

/** In JSON, the `\n` of `site\new` is a line break. */
// oxlint-disable-next-line no-control-regex
const LOST_BACKSLASH = /[\u0000-\u001f]/;

/** Reads a spec file. Its set-ups are named from the working folder. Steps may name `origins`. `text` stands for the file's. Never throws. */
export function expandSpec(
  rootFile: string,
  cwd: string,
  origins?: Record<string, string>,
  text?: string,
): ExpandedSpec {
  const expanded: ExpandedSpec = { places: [], sha256: '', files: [], errors: [], warnings: [] };
  const { places, files, errors, warnings } = expanded;
  const hash = createHash('sha256');
  const read = new Map<string, ReturnType<typeof parseSpec> | undefined>();
  const isDraft = (file: string): boolean => file === rootFile && text !== undefined;
  let stepsSeen = 0;

  function parse(file: string, from?: Place): ReturnType<typeof parseSpec> | undefined {
    if (read.has(file)) return read.get(file);
    const name = displayPath(file, cwd);
    read.set(file, undefined);
    files.push(file);
    try {
      const bytes = isDraft(file) ? Buffer.from(text!) : readBytes(file, name);
      hash.update(bytes);
      const parsed = parseSpec(decodeText(bytes, name), { file: name, included: !!from, origins });
      errors.push(...parsed.errors);
      warnings.push(...parsed.warnings);
      read.set(file, parsed);
    } catch (error) {
      errors.push({ message: messageOf(error), place: from });
    }
    return read.get(file);
  }

  function portable(path: string, place: Place): string {
    const message = `A backslash in ${JSON.stringify(path)} was read as a control character. Use / in paths.`;
    if (LOST_BACKSLASH.test(path)) errors.push({ message, place });
    return withSlashes(path);
  }

  function specBeside(file: string, written: string, field: string, place: Place): string | undefined {
    const path = portable(written, place);
    // An error about any other file could quote from it, and a spec may come from anyone.
    if (/\.jsonc?$/i.test(path)) return resolve(dirname(file), path);
    errors.push({ message: `${field} takes a .json or .jsonc file, not ${JSON.stringify(path)}.`, place });
    return undefined;
  }

  const setUpName = (file: string, written: string, place: Place): string =>
    displayPath(specBeside(file, written, 'setup', place) ?? cwd, cwd);

  function stepsOf(file: string, chain: string[], from?: Place): Step[] {
    const parsed = parse(file, from);
    if (!parsed?.spec) return [];
    const real = isDraft(file) ? file : realpathSync(file);
    if (chain.includes(real) || chain.length > LIMITS.includeDepth) {
      const names = [...chain, real].map((link) => displayPath(link, cwd)).join(' → ');
      const fault = chain.includes(real) ? 'go round in a circle' : `go more than ${LIMITS.includeDepth} deep`;
      errors.push({ message: `The includes ${fault}: ${names}. Remove one.`, place: from });
      return [];
    }
    // An included spec is played in its own role.
    const opening: Step[] = [];
    if (from && parsed.spec.setup) {
      places.push(parsed.placeOf(['setup']));
      opening.push({ action: 'switch_role', setup: setUpName(file, parsed.spec.setup, parsed.placeOf(['setup'])) });
    }
    const steps = parsed.spec.steps.flatMap((step, index): Step[] => {
      if (++stepsSeen > LIMITS.steps || errors.length >= LIMITS.listedProblems) return [];
      const place = parsed.placeOf(['steps', index]);
      if (step.action === 'include') {
        const included = specBeside(file, step.spec, 'include', place);
        return included ? stepsOf(included, [...chain, real], place) : [];
      }
      places.push(place);
      if (step.action === 'switch_role') return [{ ...step, setup: setUpName(file, step.setup, place) }];
      if (step.action !== 'upload') return [step];
      return [{ ...step, files: step.files.map((one) => (typeof one === 'string' ? portable(one, place) : one)) }];
    });
    // An included spec's own address gives way to that of the spec which includes it.
    const ownBase = from && parsed.spec.base;
    const rootBase = ownBase && read.get(rootFile)?.spec && baseOf(read.get(rootFile)?.spec as Spec);
    return [...opening, ...(ownBase && rootBase ? moveSteps(steps, ownBase, rootBase) : steps)];
  }

  const steps = stepsOf(rootFile, []);
  const root = read.get(rootFile);
  expanded.sha256 = hash.digest('hex');
  if (!root?.spec) return expanded;

  // An included spec brings its variables, and the root's win.
  const variables = [...read.values()].toReversed().flatMap((each) => Object.entries(each?.spec?.variables ?? {}));
  const spec = { ...root.spec, steps, ...(variables.length > 0 && { variables: Object.fromEntries(variables) }) };
  for (const field of ['serve', 'storageState'] as const) {
    if (spec[field]) spec[field] = portable(spec[field], root.placeOf([field]));
  }
  if (spec.setup) spec.setup = setUpName(rootFile, spec.setup, root.placeOf(['setup']));
  if (stepsSeen > LIMITS.steps) {
    const message = `With its includes, the spec has more than ${LIMITS.steps} steps. Split it.`;
    errors.push({ message, place: root.placeOf(['steps']) });
  }
  if (errors.length === 0 && files.length > 1) {
    for (const issue of checkFlow(steps, { ...origins, ...spec.variables })) {
      const place = places[Number(issue.path[0])] ?? root.placeOf(['steps']);
      (isError(issue) ? errors : warnings).push({ message: formatIssue(issue), place });
    }
  }
  return { ...expanded, placeOf: root.placeOf, spec: errors.length === 0 ? spec : undefined };
}
