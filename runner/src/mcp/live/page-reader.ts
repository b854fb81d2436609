// Reads a live page around each action: its snapshots, controls, requests, errors and findings.
import type { Offer } from '@witness/extension/page';
import type { Source } from '@witness/shared-schema';
import type { Snapshot } from '@witness/shared-schema/evidence';
import type { Frame, Page, Request } from 'playwright-core';
import type { Driver } from '../../replay/inspect/driver.ts';
import { answered } from '../../replay/inspect/visit.ts';
import { operate, pageModule } from '../../replay/page-agent.ts';
import { ignoreIfPageGone } from '../../replay/page-gone.ts';
import { describeEvent } from '../../replay/page-log.ts';
import { asLines } from '../../replay/sources/failure-sources.ts';

const MOST_FRAMES = 4;
const MOST_FINDINGS = 3;
/** The page has settled already. This is for what a fade still moves. */
const FINDING_LASTS_MS = 500;
const DATA_TYPES = /^(document|fetch|xhr)$/;

export type FramedOffer = Offer & { frame: Frame; index: number };

export const withSources = (words: string, sources: Source[]): string =>
  sources.length > 0 ? `${words} Source: ${asLines(sources).join(', ')}` : words;

/** Asks the page and each frame that shows. One that goes away meanwhile is left out. */
async function inFrames<Answer>(page: Page, ask: (frame: Frame) => Promise<Answer[]>): Promise<Answer[]> {
  const frames = page.frames().filter((frame) => frame.url() !== '');
  const answers = frames.slice(0, 1 + MOST_FRAMES).map(async (frame) => {
    const isShown = !frame.parentFrame() || (await (await frame.frameElement()).isVisible());
    return isShown ? ask(frame) : [];
  });
  const settled = await Promise.all(answers.map((answer) => answered(answer).catch(ignoreIfPageGone)));
  return settled.flatMap((answer) => answer ?? []);
}

export const readOffers = (page: Page): Promise<FramedOffer[]> =>
  inFrames(page, async (frame) =>
    (await pageModule(frame, 'inspect').listOffers()).map((offer, index) => ({ ...offer, frame, index })),
  );

/** What has been rewriting itself since before `since`, such as a clock, is left out. */
export async function readSnapshots(page: Page, since: number, countsHover = false): Promise<Map<Frame, Snapshot>> {
  const entries = await inFrames(page, async (frame): Promise<[Frame, Snapshot][]> => {
    const { value } = await operate(frame, 'html', 'readAfterGesture', { since, countsHover });
    return value ? [[frame, JSON.parse(value.snapshot) as Snapshot]] : [];
  });
  return new Map(entries);
}

const isData = ([request]: [Request, unknown]): boolean =>
  DATA_TYPES.test(request.resourceType()) && request.url().startsWith('http');

/** Whether there has been no request, download, error or dialog since the last action began. */
export const isSilent = ({ session: { traffic, log } }: Driver): boolean =>
  ![...traffic.exchanges].some(isData) && traffic.downloads.length + log.events.length === 0;

/** Takes the data requests since the last call. */
export function takeRequests({ session: { traffic, setup } }: Driver): string[] {
  const lines = [...traffic.exchanges]
    .filter(isData)
    .map(
      ([, { method, url, status, failure }]) =>
        `${method} ${url.replace(setup.base ?? '', '')} ${status ?? failure ?? 'unanswered'}`,
    );
  traffic.exchanges.clear();
  return lines;
}

/** Takes the exceptions, console errors, failed requests and unanswered dialogs since the last call. */
export function takeErrors({ session: { log, setup } }: Driver): string[] {
  const events = log
    .takeAll()
    .filter(({ ignored, message }) => !ignored && !message.startsWith('Failed to load resource'));
  const lines = events.map((event) => {
    const words = describeEvent(event).replaceAll(setup.base ?? '', '');
    return event.kind === 'dialog' ? `${words} To accept it, act again with "accept".` : words;
  });
  return [...new Set(lines)];
}

/** Each finding is told of once. */
export async function takeFindings(driver: Driver, page: Page): Promise<string[]> {
  const { findings: reported, tabs } = driver.session;
  const view = driver.view({ action: 'audit', tab: tabs.numberOf(page) });
  const findings = await view.audit({ skip: [], reported, most: MOST_FINDINGS }, FINDING_LASTS_MS);
  reported.push(...findings.flatMap(({ identities }) => identities));
  return Promise.all(
    findings.map(async ({ audit, detail, causes, phrases }) =>
      [withSources(`${audit}: ${detail}`, await view.sourcesOf(page.mainFrame(), phrases)), ...causes].join(' '),
    ),
  );
}
