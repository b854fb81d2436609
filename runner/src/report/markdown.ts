// Formats a result as Markdown, for a pull request comment or a job summary.
import { formatNotice, networkMarks, type RunResult, type SpecResult } from '@witness/shared-schema';
import { shortCommitOf } from '../support/commit.ts';
import { clipped, printable } from '../support/printable.ts';
import { atSize, failureHeading, failureSentences, namesBrowsers } from './findings.ts';
import { formatSeconds } from './terminal.ts';

const MARKS = { PASS: '✅', FAIL: '❌', ERROR: '⚠️' };
/** Limits one spec's failures, so that the other specs fit too. */
const LONGEST_BLOCK = 3000;
const LONGEST_NAME = 200;
const MOST_FAILURES_A_SPEC = 5;
/** Kept free for the line that says what was left out. */
const CLOSING_BYTES = 100;

// Whatever a page, a spec or a result file wrote goes into code, where Markdown, HTML and mentions are all inert.
function fenceFor(text: string, least: number): string {
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  return '`'.repeat(Math.max(least, longest + 1));
}

/** Parsers give up on a long fence, so long runs of backticks are broken. */
const tamed = (text: string, length: number): string => clipped(printable(text), length).replace(/`{8}(?=`)/g, '$& ');

function code(raw: string): string {
  const text = tamed(raw, LONGEST_NAME).replace(/\s+/g, ' ').trim() || '?';
  const fence = fenceFor(text, 1);
  return fence.length > 1 ? `${fence} ${text} ${fence}` : `\`${text}\``;
}

function codeBlock(raw: string): string {
  const text = tamed(raw, LONGEST_BLOCK);
  const fence = fenceFor(text, 3);
  return `${fence}text\n${text}\n${fence}`;
}

function checkLink(link: string): string {
  const url = URL.canParse(link) ? new URL(link) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error('The link must be an http or https URL.');
  return url.href.replace(/[()\\<> ]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
}

function specSection(spec: SpecResult, withBrowser: boolean): string {
  const lines = spec.failed
    .slice(0, MOST_FAILURES_A_SPEC)
    .map((failure) => [failureHeading(failure, spec), ...failureSentences(failure, spec)].join('\n  '));
  if (spec.failed.length > MOST_FAILURES_A_SPEC) lines.push(`and ${spec.failed.length - MOST_FAILURES_A_SPEC} more`);
  if (spec.error !== undefined) lines.push(spec.error);
  lines.push(...spec.warnings.map((warning) => `warning ${formatNotice(warning)}`));
  const browser = (withBrowser && spec.browser ? ` in ${spec.browser}` : '') + atSize(spec);
  const title = `${MARKS[spec.verdict]} **${spec.verdict}** ${code(spec.name)}${browser} (${spec.passed}/${spec.total})`;
  return lines.length > 0 ? `${title}\n\n${codeBlock(lines.join('\n\n'))}` : title;
}

function opening(run: RunResult, link: string | undefined): string[] {
  const commit = shortCommitOf(run);
  const facts = [
    `${run.passed} of ${run.total} ${run.total === 1 ? 'spec' : 'specs'} passed in ${formatSeconds(run.ms)}`,
    ...networkMarks(...run.specs),
    run.shard && `shard ${run.shard.index}/${run.shard.count}`,
    commit && `commit ${code(commit)}`,
    link && `[Open the report](${checkLink(link)})`,
  ];
  return [
    `### ${MARKS[run.verdict]} Witness: ${run.verdict}`,
    facts.filter(Boolean).join(' · '),
    ...(run.error === undefined ? [] : [codeBlock(run.error)]),
  ];
}

/** The verdict, the link, and each spec that failed or warned, as far as they fit whole into `mostBytes`. */
export function formatMarkdown(run: RunResult, { link, mostBytes }: { link?: string; mostBytes: number }): string {
  const noteworthy = (['FAIL', 'ERROR', 'PASS'] as const).flatMap((verdict) =>
    run.specs.filter((spec) => spec.verdict === verdict && (verdict !== 'PASS' || spec.warnings.length > 0)),
  );
  const withBrowser = namesBrowsers(run);
  let text = opening(run, link).join('\n\n');
  for (const [shown, spec] of noteworthy.entries()) {
    const longer = `${text}\n\n${specSection(spec, withBrowser)}`;
    if (Buffer.byteLength(longer) + CLOSING_BYTES > mostBytes) {
      return `${text}\n\nThe report has ${noteworthy.length - shown} more.\n`;
    }
    text = longer;
  }
  return `${text}\n`;
}
