// Chooses the lines of the app's source that a failure names, the likeliest first.
import type { Origin, Origins, Phrase } from '@witness/extension/page';
import type { Source } from '@witness/shared-schema';
import type { Frame } from 'playwright-core';
import { firstLineOf } from '../../support/errors.ts';
import { clipped } from '../../support/printable.ts';
import type { FailureDetails } from '../failure.ts';
import { operate, pageModule } from '../page-agent.ts';
import { ignoreIfPageGone } from '../page-gone.ts';
import type { Session } from '../session.ts';
import type { StepRun } from '../step-run.ts';
import type { SourceLine } from './source-finder.ts';

const MOST_SOURCES = 4;
/** An element, and the component that it is a part of. Further owners are routes and layouts. */
const LINES_AN_ELEMENT = 2;
const LINES_AROUND = 2;
const LONGEST_LINE = 160;
/** Reading an app's scripts and maps is not a page that hangs. */
const SEARCH_TIME_MS = 30_000;
/** These always send their target a press, a key or an input. */
const AIMED = /^(click|dblclick|tap|check|drag|type|fill|press|paste)$/;

/** The lines of one element, one handler or one rule. */
type Lines = SourceLine[];

/** The first origins that are in the app's own files, which skips a library's components. */
async function firstFound(session: Session, origins: Origin[], most: number): Promise<Lines> {
  const lines: Lines = [];
  for (const origin of origins) {
    const found = await (await session.sourceFinder()).ofOrigin(origin);
    if (found && lines.push(found) === most) break;
  }
  return lines;
}

const markupOf = (session: Session, origins?: Origins | null): Promise<Lines> =>
  firstFound(session, origins?.markup ?? [], LINES_AN_ELEMENT);

const controlOf = (session: Session, origins?: Origins | null): Promise<Lines[]> =>
  Promise.all([firstFound(session, origins?.handlers ?? [], 1), markupOf(session, origins)]);

const originsIn = async (frame: Frame, selector: string, texts?: string[]): Promise<Origins | null | undefined> =>
  (await operate(frame, selector, 'origins', texts).catch(ignoreIfPageGone))?.value;

async function mentioned(session: Session, frame: Frame, phrases: Phrase[]): Promise<Lines[]> {
  const lists = phrases.map(async (phrase): Promise<Lines> => {
    if (typeof phrase === 'string') return [];
    if ('selector' in phrase) return markupOf(session, await originsIn(frame, phrase.selector));
    const line = 'rule' in phrase && (await (await session.sourceFinder()).ofRule(phrase.rule));
    return line ? [line] : [];
  });
  return Promise.all(lists);
}

/** Where the page threw or logged errors, from the event at `from` on. */
function thrownAt(session: Session, kinds: RegExp, from = 0): Promise<Lines[]> {
  const events = session.log.events.slice(from).filter(({ kind, ignored }) => kinds.test(kind) && !ignored);
  const lists = events.slice(0, MOST_SOURCES).map(async (event) => {
    const line = await (await session.sourceFinder()).ofStack(session.log.stacks.get(event) ?? '');
    return line ? [line] : [];
  });
  return Promise.all(lists);
}

async function lastInput(session: Session): Promise<Lines[]> {
  const { number = 0, frame } = session.gestures.at(-1) ?? {};
  if (!frame || frame.isDetached() || !AIMED.test(session.spec.steps[number - 1]?.action ?? '')) return [];
  return controlOf(session, await pageModule(frame, 'sources').inputOrigins().catch(ignoreIfPageGone));
}

/** A check that looks anywhere within its element is about the part that has these texts. */
function textsWithin({ step }: StepRun, { found }: FailureDetails): string[] | undefined {
  if (step.action === 'expect_list') return [...(step.items ?? []), ...(step.without ?? [])];
  return step.action === 'expect_text' && step.inside ? [found ?? []].flat().filter(Boolean) : undefined;
}

async function suspectsOf(run: StepRun, details: FailureDetails, phrases: Phrase[]): Promise<Lines[]> {
  const { session, step, index } = run;
  if (step.action === 'expect_console_errors') return thrownAt(session, /console/);
  const frame = run.lastFrame ?? session.tabs.at(step.tab ?? 0)?.mainFrame();
  if (!frame || step.action === 'expect_network_errors') return [];
  if (details.findingPhrases) return mentioned(session, frame, details.findingPhrases);

  const gesture = session.gestures.at(-1);
  const thrown = await thrownAt(session, /pageerror/, gesture?.logged);
  const isMissing = details.topic?.about === 'missing';
  const selector = isMissing ? undefined : (run.culprit ?? run.sought);
  const own = selector && (await markupOf(session, await originsIn(frame, selector, textsWithin(run, details))));
  // What is most like a missing element may have nothing to do with it.
  const named = isMissing ? [] : await mentioned(session, frame, phrases);
  const input = gesture?.number === index + 1 || run.culprit ? [] : await lastInput(session);
  const isOfStyle = details.topic?.about === 'style';
  return [...thrown, ...(isOfStyle ? [...named, own || []] : [own || [], ...named]), ...input];
}

function excerptOf({ file, line }: SourceLine, { redact }: Session): Source {
  const from = Math.max(1, line - LINES_AROUND);
  const lines = file.text.split('\n').slice(from - 1, line + LINES_AROUND);
  return {
    file: file.name,
    line,
    path: file.path,
    from,
    lines: lines.map((text) => clipped(redact(text), LONGEST_LINE)),
  };
}

/** Each suspect's own line comes before any owner's. A search that fails costs the sources, and never the verdict. */
async function ranked(session: Session, search: Promise<Lines[]>): Promise<Source[]> {
  const lists = await session.guard(search, SEARCH_TIME_MS).catch((error: unknown) => {
    if (!session.ending) session.warn(`The search for a failure's source failed: ${firstLineOf(error)}`);
    return [];
  });
  const lines = [...lists.flatMap((list) => list.slice(0, 1)), ...lists.flatMap((list) => list.slice(1))];
  const distinct = new Map(lines.map((each) => [`${each.file.name}:${each.line}`, each]));
  return [...distinct.values()].slice(0, MOST_SOURCES).map((each) => excerptOf(each, session));
}

/** `phrases` are those of the failure's causes. */
export const sourcesOfFailure = (run: StepRun, details: FailureDetails, phrases: Phrase[]): Promise<Source[]> =>
  ranked(run.session, suspectsOf(run, details, phrases));

export const sourcesOfExceptions = (session: Session): Promise<Source[]> =>
  ranked(session, thrownAt(session, /pageerror/));

/** Of the first match of a selector: its handler, its own line and its component's. Or of what a finding's `phrases` name. */
export function sourcesOf(session: Session, frame: Frame, subject: string | Phrase[]): Promise<Source[]> {
  if (typeof subject !== 'string') return ranked(session, mentioned(session, frame, subject));
  return ranked(
    session,
    originsIn(frame, subject).then((origins) => controlOf(session, origins)),
  );
}

/** Of what the last gesture threw, and of its handler and target, which may have left the page. */
export async function sourcesOfGesture(session: Session): Promise<Source[]> {
  const lists = Promise.all([thrownAt(session, /pageerror/, session.gestures.at(-1)?.logged), lastInput(session)]);
  return ranked(
    session,
    lists.then((found) => found.flat()),
  );
}

export const asLines = (sources: Source[]): string[] => sources.map(({ file, line }) => `${file}:${line}`);
