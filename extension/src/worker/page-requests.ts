// Observes what no script of the page can see: the posts of plain forms, and downloads that a response's headers start.
import type { Field } from '@witness/shared-schema/claims/traffic';
import { type Browser, browser } from 'wxt/browser';
import { withLive } from './state.ts';
import { noteDownload, noteRequest, writeTrafficChecks } from './traffic.ts';

/** The browser tells only of the sites on which the person has allowed Witness. */
const PAGES: Browser.webRequest.RequestFilter = {
  urls: ['http://*/*', 'https://*/*'],
  types: ['main_frame', 'sub_frame'],
};
const SAVED_TYPES = /^(text\/csv|application\/(zip|octet-stream))/i;

/** The navigations that await their answers, by request id. */
const sent = new Map<string, { at: number; body: Field[] }>();

function noteSent({ requestId, timeStamp, requestBody }: Browser.webRequest.OnBeforeRequestDetails): undefined {
  const body = Object.entries(requestBody?.formData ?? {}).flatMap(([name, values]) =>
    values.flatMap((value): Field[] => (typeof value === 'string' ? [[name, value]] : [])),
  );
  sent.set(requestId, { at: timeStamp, body });
}

function noteAnswer(details: Browser.webRequest.OnHeadersReceivedDetails): undefined {
  const { requestId, tabId, method, url, statusCode: status, initiator, responseHeaders = [] } = details;
  const request = sent.get(requestId);
  sent.delete(requestId);
  const header = (wanted: string): string =>
    responseHeaders.find(({ name }) => name.toLowerCase() === wanted)?.value ?? '';
  const disposition = header('content-disposition');
  const isDownload = status === 200 && (/^attachment/i.test(disposition) || SAVED_TYPES.test(header('content-type')));
  // What the person opens from the address bar has no initiator. A 307 or a 308 has the request sent again.
  const isPost = method === 'POST' && status !== 307 && status !== 308;
  if (!request || !initiator || !(isDownload || isPost)) return;
  void withLive((live) => {
    const { tabs, spawned, paused } = live.session;
    if (paused || !(spawned.includes(tabId) || tabs.some(({ id }) => id === tabId))) return;
    if (isPost) noteRequest({ ...request, method, url, status });
    // The browser decodes and cleans a name in many ways, so only a plain one is taken.
    const name = /filename\*/i.test(disposition)
      ? undefined
      : /filename="?([\w.][\w. ()-]*)"?\s*(;|$)/i.exec(disposition)?.[1];
    if (isDownload) noteDownload({ name, at: request.at });
    writeTrafficChecks(live);
  });
}

const forget = ({ requestId }: { requestId: string }): void => void sent.delete(requestId);

/** Call it as the worker starts, so that events wake it. Nothing is kept of a tab that is not being recorded. */
export function followPageRequests(): void {
  browser.webRequest.onBeforeRequest.addListener(noteSent, PAGES, ['requestBody']);
  browser.webRequest.onHeadersReceived.addListener(noteAnswer, PAGES, ['responseHeaders']);
  browser.webRequest.onErrorOccurred.addListener(forget, PAGES);
}
