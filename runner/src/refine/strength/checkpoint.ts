// Reads the state of every frame after a gesture, for comparing runs.
import { randomUUID } from 'node:crypto';
import type { CheckpointRequest, FrameCheckpoint, MutationPlan, Sample } from '@witness/extension/page';
import { factsOf } from '@witness/shared-schema/evidence';
import type { Frame, Page } from 'playwright-core';
import { moduleScript, pageModule, type PageModule } from '../../replay/page-agent.ts';
import { ignoreIfPageGone } from '../../replay/page-gone.ts';
import { withinTime } from '../../support/time-limit.ts';

/** A frame that is hidden has no snapshot. One that did not answer is unread, and is never compared. */
export interface FrameState extends Partial<FrameCheckpoint> {
  /** What is shown outside the page's content, such as its `url`, its `title` or a `dialog`. */
  outside?: Record<string, string>;
  /** What the spec types, which is the same in every run. */
  typed?: string[];
  isUnread?: true;
}
/** What every frame showed once a gesture and its checks were over. A frame's key is its tab, then its way down: `0.1`. */
export type Checkpoint = Record<string, FrameState>;
export type FrameSample = Sample & { frame: string };

/** Marks the console messages by which the page's mutator sends its events. */
export const MUTATOR_PREFIX = randomUUID();
/** The key for what the browser shows beside its pages: dialogs and downloads. */
export const BROWSER = 'browser';
/** A mutant may hang a page, and an advert may never load. */
const TIMEOUT_MS = { page: 15_000, innerFrame: 3000 };

export const mutatorScript = (plan: MutationPlan): string =>
  moduleScript('mutator', { ...plan, prefix: MUTATOR_PREFIX });
const mutatorIn = (frame: Frame, plan: MutationPlan): PageModule<'mutator'> =>
  pageModule(frame, 'mutator', { ...plan, prefix: MUTATOR_PREFIX });

/** Nothing, if the frame goes away or takes too long to answer. */
export function orUndefined<Result>(frame: Frame, work: Promise<Result>): Promise<Result | undefined> {
  const ms = frame.parentFrame() ? TIMEOUT_MS.innerFrame : TIMEOUT_MS.page;
  return withinTime(ms, work.catch(ignoreIfPageGone));
}

export function framesOf(tabs: Page[]): Map<string, Frame> {
  const under = (key: string, frame: Frame): [string, Frame][] => [
    [key, frame],
    ...frame
      .childFrames()
      .filter((child) => !child.isDetached() && child.url() !== '')
      .flatMap((child, at) => under(`${key}.${at}`, child)),
  ];
  return new Map(tabs.flatMap((page, tab) => (page.isClosed() ? [] : under(String(tab), page.mainFrame()))));
}

export async function beginGesture(tabs: Page[], plan: MutationPlan, isArmed: boolean): Promise<void> {
  await Promise.all(
    [...framesOf(tabs).values()].map((frame) => orUndefined(frame, mutatorIn(frame, plan).begin(isArmed))),
  );
}

/** Breaks every frame as it stands, and says whether there was anything to break. Without a plan, it undoes that. */
export async function breakInPlace(tabs: Page[], plan?: MutationPlan, only?: string): Promise<boolean> {
  const breaking = [...framesOf(tabs)].map(([key, frame]) => {
    const mutator = mutatorIn(frame, {});
    return (only ?? key) === key && orUndefined<unknown>(frame, plan ? mutator.breakNow(plan) : mutator.undo());
  });
  return (await Promise.all(breaking)).some(Boolean);
}

async function readFrame(frame: Frame, plan: MutationPlan, request: CheckpointRequest): Promise<FrameState> {
  if (frame.parentFrame() && !(await (await frame.frameElement()).isVisible())) return {};
  const json = await mutatorIn(frame, plan).takeCheckpoint(request);
  const read = { ...(JSON.parse(json) as FrameCheckpoint), typed: request.typed };
  const { url, title } = read.snapshot;
  return frame.parentFrame() ? read : { ...read, outside: { url: url.replace(/^\w+:\/\/[^/]*|#$/g, ''), title } };
}

export async function takeCheckpoint(
  tabs: Page[],
  plan: MutationPlan,
  request: Omit<CheckpointRequest, 'samples'> & { samples: FrameSample[] },
): Promise<Checkpoint> {
  const entries = [...framesOf(tabs)].map(async ([key, frame]) => {
    const samples = request.samples.filter((sample) => sample.frame === key);
    return [key, (await orUndefined(frame, readFrame(frame, plan, { ...request, samples }))) ?? { isUnread: true }];
  });
  return Object.fromEntries(await Promise.all(entries));
}

/** What could be seen of the element at this place in the markup. */
export function factsAt({ snapshot, paths = {} }: FrameState = {}, path: string): Record<string, string> {
  const id = Object.keys(paths).find((each) => paths[Number(each)] === path);
  return snapshot && id ? factsOf(snapshot, snapshot.nodes[Number(id)]!) : {};
}
