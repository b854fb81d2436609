// Gathers a recording's requests and downloads, and writes their checks. They may hold secrets, so they stay in memory.
import { type StepInput, typedIn } from '@witness/shared-schema';
import {
  claimDownload,
  claimRequests,
  type ClaimSetting,
  type DownloadEvidence,
  type RequestEvidence,
} from '@witness/shared-schema/claims/traffic';
import type { Mask } from '@witness/shared-schema/secrets';
import type { PageReport } from '../recording/messages.ts';
import type { Recording } from '../recording/model.ts';
import { addKnownError } from '../recording/reduce.ts';
import { setTrafficChecks, warnOfFailedWrite } from '../recording/traffic-checks.ts';
import { maskOf } from './secrets.ts';
import type { Live } from './state.ts';

/** Bounds the memory, and the time that each new request costs. Past it, what no gesture caused is left out. */
const REQUESTS_KEPT = 500;

/** What the page can't name a gesture for belongs to the last one before `at`, in ms since 1970. */
type Timed<Evidence> = Evidence & { gesture?: number; at?: number };

const fresh = () => ({
  requests: [] as Timed<RequestEvidence>[],
  downloads: [] as Timed<DownloadEvidence>[],
  /** The checks last written for each entry, and the errors that were told, so that a person's edits are not undone. */
  written: new Map<number, string>(),
  told: new Set<string>(),
});
let traffic = fresh();

export const forgetTraffic = (): void => void (traffic = fresh());
export const noteDownload = (download: Timed<DownloadEvidence>): void => void traffic.downloads.push(download);

/** Completes the latest download that lacks its content. One that no gesture started was never noted, and is left out. */
export function noteContent(name: string, text: string): void {
  const unread = traffic.downloads.findLast((download) => download.text === undefined);
  if (unread && !traffic.downloads.some((download) => download.text === text)) Object.assign(unread, { name, text });
}

export function noteRequest(request: Timed<RequestEvidence>): void {
  const { requests } = traffic;
  const hasGesture = !request.isRecurring && (request.at ?? request.gesture ?? 0) > 0;
  const isAlike = ({ url, status }: RequestEvidence): boolean => url === request.url && status === request.status;
  // A page can't tell that it came by a form's POST, and reports its own status as that of a GET.
  const isEcho =
    request.method === 'GET' &&
    request.gesture === undefined &&
    requests.some((other) => other.at && other.method !== 'GET' && isAlike(other));
  const isRepeat =
    !hasGesture &&
    requests.some(
      (other) =>
        isAlike(other) &&
        other.method === request.method &&
        other.isRecurring === request.isRecurring &&
        other.gesture === request.gesture,
    );
  if (!isEcho && !isRepeat && (hasGesture || requests.length < REQUESTS_KEPT)) requests.push(request);
}

/** Takes what a page's report says of its traffic. Returns whether the checks must be written again. */
export function noteTraffic(report: PageReport): boolean {
  switch (report.type) {
    case 'request':
      noteRequest({ ...report.request, at: report.request.isDocument ? Date.now() : undefined });
      return true;
    case 'download':
      noteDownload({ ...report.download, gesture: report.gesture });
      return true;
    case 'gesture':
    case 'amend':
      return traffic.requests.some(({ gesture, at = 0 }) => gesture === report.id || at >= report.id);
    default:
      return report.type === 'answer';
  }
}

function settingOf({ settings: { base = '', locale = 'en-US' }, entries }: Recording, mask: Mask): ClaimSetting {
  const typed = entries.flatMap(({ step }) => typedIn(step) ?? []);
  return { base, mask, circumstances: { now: new Date(), locale, host: base.replace(/^\w+:\/\//, ''), typed } };
}

/** Brings the recording's checks and errors up to date with all that was gathered. */
export function writeTrafficChecks(live: Live): void {
  const { recording: before, secrets } = live;
  const { entries } = before;
  const journey = entries.map(({ id, answers = id, step }) => {
    const secret =
      'env' in step ? Object.values(secrets).find(({ variable }) => variable === step.env)?.value : undefined;
    return { id: answers, step, secret };
  });
  const placed = <Evidence>(evidence: Timed<Evidence>): Timed<Evidence> => ({
    ...evidence,
    gesture: evidence.gesture ?? journey.findLast(({ id }) => id <= (evidence.at ?? 0))?.id,
  });
  // Checks follow the answers to the dialogs that their gesture opened.
  const entryOf = (gesture?: number): number | undefined =>
    entries[journey.findLastIndex(({ id }) => id === gesture)]?.id;
  const setting = settingOf(before, maskOf(secrets));
  const { checks, known, failedWrites } = claimRequests(journey, traffic.requests.map(placed), setting);
  const downloads = traffic.downloads.map(placed);

  let recording = before;
  for (const { id } of entries) {
    const steps: StepInput[] = [
      ...downloads
        .filter(({ gesture }) => entryOf(gesture) === id)
        .map((file) => claimDownload(file, setting.circumstances, setting.mask)),
      ...checks.flatMap(({ gesture, step }) => (entryOf(gesture) === id ? step : [])),
    ];
    if (JSON.stringify(steps) !== (traffic.written.get(id) ?? '[]')) recording = setTrafficChecks(recording, id, steps);
    traffic.written.set(id, JSON.stringify(steps));
  }
  const isNews = (error: object): boolean => traffic.told.size < traffic.told.add(JSON.stringify(error)).size;
  for (const error of known.filter(isNews)) recording = addKnownError(recording, error);
  for (const { gesture, request } of failedWrites.filter(isNews))
    recording = warnOfFailedWrite(recording, entryOf(gesture) ?? entries.at(-1)?.id ?? 0, request);
  live.recording = recording;
}
