// Reads a live page around each action: its snapshots, controls, requests, errors and findings.
import type { Offer } from '@witness/extension/page';
import type { Source } from '@witness/shared-schema';
import type { Snapshot } from '@witness/shared-schema/evidence';
import { type Mask, maskAll } from '@witness/shared-schema/secrets';
import type { Frame, Page, Request } from 'playwright-core';
import type { Driver } from '../../replay/inspect/driver.ts';
import { answered } from '../../replay/inspect/visit.ts';
import { answerTo } from '../../replay/network/sent-request.ts';
import { operate, pageModule } from '../../replay/page-agent.ts';
import { ignoreIfPageGone } from '../../replay/page-gone.ts';
import { describeEvent } from '../../replay/page-log.ts';
import { asLines } from '../../replay/sources/failure-sources.ts';

const MOST_FRAMES = 4;
const MOST_REFUSALS = 2;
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

/** These two mask what they read, since a secret is no longer recognised once a text has been cut short. */
export const readOffers = (page: Page, mask: Mask): Promise<FramedOffer[]> =>
  inFrames(page, async (frame) =>
    maskAll(await pageModule(frame, 'inspect').listOffers(), mask).map((offer, index) => ({ ...offer, frame, index })),
  );

/** What has been rewriting itself since before `since`, such as a clock, is left out. */
export async function readSnapshots(
  page: Page,
  mask: Mask,
  since: number,
  countsHover = false,
): Promise<Map<Frame, Snapshot>> {
  const entries = await inFrames(page, async (frame): Promise<[Frame, Snapshot][]> => {
    const { value } = await operate(frame, 'html', 'readAfterGesture', { since, countsHover });
    return value ? [[frame, maskAll(JSON.parse(value.snapshot) as Snapshot, mask)]] : [];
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

/** What the refused requests since the last action sent and got, which most often shows why. */
export function readRefusals({ session: { traffic } }: Driver): Promise<string[]> {
  const refused = [...traffic.exchanges].filter((exchange) => isData(exchange) && Number(exchange[1].status) >= 400);
  const bodies = refused.slice(0, MOST_REFUSALS).map(async ([request, { method }]) => {
    const [sent, got] = [request.postData(), await answerTo(request)];
    return sent && got && !got.startsWith('<') ? `That ${method} sent ${sent} and got ${got}` : [];
  });
  return Promise.all(bodies).then((lines) => lines.flat());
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
