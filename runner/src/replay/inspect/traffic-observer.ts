// Gathers the requests and downloads of a replay's gestures, and gives the checks that the recorder would write for them.
import { orderFields, type Step, type StepInput, typedIn } from '@witness/shared-schema';
import {
  callsOf,
  claimDownload,
  claimRequests,
  type DownloadEvidence,
  type JourneyStep,
  LARGEST_FILE_READ,
  READING_METHODS,
  type RequestEvidence,
} from '@witness/shared-schema/claims/traffic';
import { createMask } from '@witness/shared-schema/secrets';
import type { BrowserContext, Download, Request } from 'playwright-core';
import { followHiddenBodies } from '../network/hidden-bodies.ts';
import { answerTo, bodyOf, contentOf, lastHopOf } from '../network/sent-request.ts';
import { onEveryPage } from '../tabs.ts';

const MADE_FOR_USER = /^(fetch|xhr|document)$/;

async function evidenceOf(request: Request, gesture: number | undefined): Promise<RequestEvidence[]> {
  const [method, last] = [request.method(), lastHopOf(request)];
  const status = last.existingResponse()?.status() ?? 0;
  const isReading = READING_METHODS.has(method);
  if (status === 0 || (isReading && status < 400)) return [];
  const body = await bodyOf(request);
  const answer = callsOf(request.url(), body).some(({ operation }) => operation) ? await answerTo(last) : undefined;
  return [{ method, url: request.url(), status, gesture, body, answer, isDocument: request.isNavigationRequest() }];
}

async function fileOf(download: Download, shown: string | undefined): Promise<DownloadEvidence> {
  const text = (await download.failure()) ? undefined : await contentOf(download);
  return {
    name: download.suggestedFilename(),
    text: text && text.length <= LARGEST_FILE_READ ? text : undefined,
    shown,
  };
}

export class TrafficObserver {
  readonly #base: string;
  readonly #secrets: Record<string, string>;
  readonly #journey: JourneyStep[] = [];
  readonly #requests: RequestEvidence[] = [];
  readonly #files: { gesture: number; file: DownloadEvidence }[] = [];
  #sent: { request: Request; gesture?: number }[] = [];
  #downloads: Download[] = [];
  /** The gesture that requests are now put down to. What a new page sends as it loads is no gesture's. */
  #cause: number | undefined;

  constructor(context: BrowserContext, base: string, secrets: Record<string, string>) {
    this.#base = base.replace(/\/$/, '');
    this.#secrets = secrets;
    followHiddenBodies(context);
    context.on('request', (request) => {
      const from = request.redirectedFrom();
      if (MADE_FOR_USER.test(request.resourceType()) && !(from && lastHopOf(from) !== from))
        this.#sent.push({ request, gesture: this.#cause });
    });
    onEveryPage(context, (page) => {
      page.on('download', (download) => this.#downloads.push(download));
      page.on('response', (response) => {
        const isNewPage =
          response.request().isNavigationRequest() && response.headers()['content-type']?.includes('html');
        if (isNewPage && !response.headers().location && response.frame() === page.mainFrame()) this.#cause = undefined;
      });
    });
  }

  /** Call it just before a gesture, with that step and the answers to its dialogs. */
  begin(id: number, steps: Step[]): void {
    this.#cause = id;
    for (const step of steps)
      this.#journey.push({ id, step, secret: 'env' in step && step.env ? this.#secrets[step.env] : undefined });
  }

  /** Call it when the page has settled after the gesture, while the browser still has the answers. */
  async finish(): Promise<void> {
    const [sent, downloads, gesture] = [this.#sent, this.#downloads, this.#journey.at(-1)!.id];
    [this.#sent, this.#downloads, this.#cause] = [[], [], undefined];
    for (const each of sent) this.#requests.push(...(await evidenceOf(each.request, each.gesture)));
    for (const download of downloads) {
      const shown = download.page().isClosed() ? undefined : await download.page().innerText('html');
      this.#files.push({ gesture, file: await fileOf(download, shown) });
    }
  }

  checks(locale = 'en-US'): { gesture: number; step: StepInput }[] {
    const base = this.#base;
    const typed = this.#journey.flatMap(({ step }) => typedIn(step) ?? []);
    const circumstances = { now: new Date(), locale, host: URL.parse(base)?.host ?? '', typed };
    // No timers are followed here, so an address that is also written to between gestures is taken for a poll's.
    const addressOf = ({ method, url }: RequestEvidence): string => `${method} ${url.replace(/\?.*/s, '')}`;
    const isPoll = (request: RequestEvidence): boolean =>
      this.#requests.some(
        (other) =>
          other.gesture === undefined && addressOf(other) === addressOf(request) && other.body === request.body,
      );
    const requests = this.#requests.map((request) => ({ ...request, isRecurring: isPoll(request) }));
    const mask = createMask(this.#secrets, '*');
    return [
      ...this.#files.map(({ gesture, file }) => ({ gesture, step: claimDownload(file, circumstances, mask) })),
      ...claimRequests(this.#journey, requests, { base, circumstances, mask }).checks,
    ].map(({ gesture, step }) => ({ gesture, step: orderFields(step) }));
  }
}
