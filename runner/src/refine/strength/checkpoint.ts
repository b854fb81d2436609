// Reads the state of every frame after a gesture, for comparing runs.
import { pageBundle } from '../../support/assets.ts';
import { withinTime } from '../../support/time-limit.ts';
import { randomUUID } from 'node:crypto';
import type { Breaker, Observation, Plan, Question, Sample } from '@witness/extension/page';
import type { Frame, Page } from 'playwright-core';

/** What every frame showed once a gesture and its checks were over. A frame's key is its tab, then its way down: `0.1`. */
export type Checkpoint = Record<string, Observation>;
export type FrameSample = Sample & { frame: string };

type BreakerGetter = (key: string) => Breaker | undefined;
export const BREAKER_KEY = randomUUID();
/** The key for what the browser shows beside its pages: dialogs and downloads. */
export const BROWSER = 'browser';
/** A mutant may hang a page, and an advert may never load. */
const TIMEOUT_MS = { page: 15_000, innerFrame: 3000 };

const bundles = new Map<string, string>();
export function cachedBundle(name: string): string {
  if (!bundles.has(name)) bundles.set(name, pageBundle(name));
  return bundles.get(name)!;
}

export const breakerScript = (plan: Plan): string =>
  `${cachedBundle('breaks')}.installBreaker('${BREAKER_KEY}', ${JSON.stringify(plan)});`;

/** Nothing, if the frame fails or takes too long to answer. */
export function orUndefined<Result>(frame: Frame, work: Promise<Result>): Promise<Result | undefined> {
  const ms = frame.parentFrame() ? TIMEOUT_MS.innerFrame : TIMEOUT_MS.page;
  return withinTime(
    ms,
    work.catch(() => undefined),
  );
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

/** Init scripts miss a few documents, such as a popup's first. */
async function withBreaker<Result>(
  frame: Frame,
  plan: Plan,
  ask: () => Promise<Result | undefined>,
): Promise<Result | undefined> {
  return (await ask()) ?? frame.evaluate(breakerScript(plan)).then(ask);
}

export async function beginGesture(tabs: Page[], plan: Plan, isArmed: boolean): Promise<void> {
  const begin = (frame: Frame): Promise<boolean | undefined> =>
    frame.evaluate(
      ([key, armed]) => {
        const breaker = (window.captureEvents as BreakerGetter)(key);
        breaker?.begin(armed);
        return breaker && true;
      },
      [BREAKER_KEY, isArmed] as const,
    );
  await Promise.all(
    [...framesOf(tabs).values()].map((frame) =>
      orUndefined(
        frame,
        withBreaker(frame, plan, () => begin(frame)),
      ),
    ),
  );
}

async function observe(frame: Frame, plan: Plan, question: Question): Promise<Observation | undefined> {
  if (frame.parentFrame() && !(await (await frame.frameElement()).isVisible())) return { sight: {}, samples: [] };
  const json = await withBreaker(frame, plan, () =>
    frame.evaluate(([key, asked]) => (window.captureEvents as BreakerGetter)(key)?.observe(JSON.parse(asked)), [
      BREAKER_KEY,
      JSON.stringify(question),
    ] as const),
  );
  return json === undefined ? undefined : (JSON.parse(json) as Observation);
}

export async function takeCheckpoint(
  tabs: Page[],
  plan: Plan,
  question: Question & { samples: FrameSample[] },
): Promise<Checkpoint> {
  const unread: Observation = { sight: { html: { facts: {}, isUnread: true } }, samples: [] };
  const entries = [...framesOf(tabs)].map(async ([key, frame]) => {
    const samples = (question.samples as FrameSample[]).filter((sample) => sample.frame === key);
    return [key, (await orUndefined(frame, observe(frame, plan, { ...question, samples }))) ?? unread] as const;
  });
  return Object.fromEntries(await Promise.all(entries));
}
