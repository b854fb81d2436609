// Writes a result as JUnit XML.
import { refuseForeign } from '../support/own-files.ts';
import { dirname, join, resolve } from 'node:path';
import { formatNotice, type RunResult, type SpecResult } from '@witness/shared-schema';
import { messageOf } from '../support/errors.ts';
import { displayPath } from '../support/paths.ts';
import { printable } from '../support/printable.ts';
import { writeAtomically } from '../support/write-file.ts';
import { atSize, failureHeading, failureSentences } from './findings.ts';

type Attributes = Record<string, string | number | undefined>;

/** Besides the controls, XML can't hold these in any form, and one of them makes a CI drop the whole file. */
const NOT_XML = /\p{Surrogate}|[\ufffe\uffff]/gu;

const escaped = (text: string, special: RegExp): string =>
  printable(text)
    .replace(NOT_XML, '\ufffd')
    .replace(special, (character) => `&#${character.charCodeAt(0)};`);
const textOf = (text: string): string => escaped(text, /[&<>]/g);
const seconds = (ms: number): string => (ms / 1000).toFixed(3);

function element(name: string, attributes: Attributes, content = ''): string {
  const written = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : ` ${key}="${escaped(String(value), /[&<>"\n\t]/g)}"`,
  );
  return `<${name}${written.join('')}${content ? `>${content}</${name}>` : '/>'}`;
}

const block = (children: string[]): string => (children.length > 0 ? `\n${children.join('\n')}\n` : '');
const errorElement = (error: string): string =>
  element('error', { type: 'ERROR', message: error.split('\n')[0] }, textOf(error));

function outcomeOf(spec: SpecResult): string[] {
  if (spec.verdict === 'PASS') return [];
  if (spec.verdict === 'ERROR') return [errorElement(spec.error ?? 'No verdict.')];
  const [first] = spec.failed;
  const failures = spec.failed.map((failure) =>
    [failureHeading(failure, spec), ...failureSentences(failure, spec)].join('\n  '),
  );
  return [element('failure', { type: first?.action, message: first?.detail }, textOf(failures.join('\n\n')))];
}

/** The line by which GitLab and Jenkins show a picture beside a failure. */
function attachmentOf({ steps, report }: SpecResult, root: string): string[] {
  const picture = steps.flatMap(({ images = [] }) => images).find(({ role }) => role === 'failure' || role === 'diff');
  if (!picture || !report) return [];
  return [
    element('system-out', {}, textOf(`[[ATTACHMENT|${displayPath(join(dirname(report), picture.path), root)}]]`)),
  ];
}

function testCase(spec: SpecResult, cwd: string): string {
  const { name, browser, ms, warnings } = spec;
  // GitLab reads paths from the repository's root, whichever folder the job works in.
  const root = process.env.CI_PROJECT_DIR || cwd;
  // A page's words could pass for an attachment's line.
  const notes = warnings.map((warning) => formatNotice(warning).replaceAll('[[', '[ ['));
  const children = [
    ...outcomeOf(spec),
    ...attachmentOf(spec, root),
    ...(notes.length > 0 ? [element('system-err', {}, textOf(notes.join('\n')))] : []),
  ];
  const classname = browser ? `witness.${browser}` : 'witness';
  return element(
    'testcase',
    { classname, name: name + atSize(spec), file: displayPath(resolve(cwd, name), root), time: seconds(ms) },
    block(children),
  );
}

/** One test case for each spec in each browser, and one more for an error of the run itself. */
export function formatJunit(run: RunResult, cwd: string): string {
  const cases = run.specs.map((spec) => testCase(spec, cwd));
  if (run.error !== undefined) {
    cases.push(element('testcase', { classname: 'witness', name: 'The run', time: 0 }, errorElement(run.error)));
  }
  const failures = run.specs.filter(({ verdict }) => verdict === 'FAIL').length;
  const passed = run.specs.filter(({ verdict }) => verdict === 'PASS').length;
  const errors = cases.length - failures - passed;
  const totals = { name: 'witness', tests: cases.length, failures, errors, time: seconds(run.ms) };
  const suite = element('testsuite', { ...totals, skipped: 0 }, block(cases));
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', totals, block([suite]))}\n`;
}

type JunitOptions = { junit?: string; cwd?: string };

/** Throws if the JUnit file would replace a file that Witness did not write. */
export function checkJunitFile({ junit, cwd = '.' }: JunitOptions): void {
  if (junit !== undefined) refuseForeign(resolve(cwd, junit), 'JUnit file', '--junit');
}

/** Writes the JUnit file, if one is asked for. A run whose file can't be written has no verdict for its reader. */
export function withJunit(run: RunResult, { junit, cwd = '.' }: JunitOptions): RunResult {
  if (junit === undefined) return run;
  try {
    checkJunitFile({ junit, cwd });
    writeAtomically(resolve(cwd, junit), formatJunit(run, resolve(cwd)));
    return run;
  } catch (error) {
    const errors = new Set([run.error, messageOf(error)].filter(Boolean));
    return { ...run, verdict: 'ERROR', error: [...errors].join('\n') };
  }
}
