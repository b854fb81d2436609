// Gets from Chromium the request bodies that Playwright leaves out: forms with files, blobs, and copies of a `Request`.
import { READING_METHODS } from '@witness/shared-schema/claims/traffic';
import type { BrowserContext, Page, Request } from 'playwright-core';
import { onEveryPage } from '../tabs.ts';

/** The requests without a body to one address, as Playwright and as the browser told of them. */
interface Lane {
  requests: Request[];
  bodies: Promise<Buffer | undefined>[];
}

const lanes = new WeakMap<Request, Lane>();

async function followPage(page: Page): Promise<void> {
  const byAddress = new Map<string, Lane>();
  const laneOf = (method: string, url: string): Lane => {
    const lane = byAddress.get(`${method} ${url}`) ?? { requests: [], bodies: [] };
    byAddress.set(`${method} ${url}`, lane);
    return lane;
  };
  page.on('request', (request) => {
    if (READING_METHODS.has(request.method()) || request.postDataBuffer()) return;
    const lane = laneOf(request.method(), request.url());
    lane.requests.push(request);
    lanes.set(request, lane);
  });
  const session = await page.context().newCDPSession(page);
  session.on('Network.requestWillBeSent', ({ requestId, request }) => {
    if (READING_METHODS.has(request.method) || request.postDataEntries?.length) return;
    // It is refused for a request that has no body, or a stream.
    const body = session.send('Network.getRequestPostData', { requestId }).then(
      ({ postData, base64Encoded }) => Buffer.from(postData, base64Encoded ? 'base64' : 'utf8'),
      () => undefined,
    );
    laneOf(request.method, request.url).bodies.push(body);
  });
  await session.send('Network.enable');
}

/** It makes every request cost a little more, so call it only where bodies will be read. */
export function followHiddenBodies(context: BrowserContext): void {
  if (context.browser()?.browserType().name() !== 'chromium') return;
  // Where the browser allows no session, a check warns that it could not see the body.
  onEveryPage(context, (page) => void followPage(page).catch(() => {}));
}

/** The two lists are paired from their ends, since the browser's begins a moment later. */
export async function hiddenBodyOf(request: Request): Promise<Buffer | undefined> {
  const lane = lanes.get(request);
  return lane?.bodies.at(lane.requests.indexOf(request) - lane.requests.length);
}
