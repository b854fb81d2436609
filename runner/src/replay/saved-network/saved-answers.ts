// Chooses the saved entry that answers a request. Like requests get their entries in order, and the last one repeats.
// A read gets what the server answered after the writes that the replay has made so far, however often it is sent.
import { callsOf, isWrite } from '@witness/shared-schema/claims/traffic';
import { ABORTED } from '../network/traffic.ts';
import { type Comparison, compareRequests, isHalfTyped, isMatch, nearestOf } from './compare-requests.ts';
import { type Entry, locationOf, type SavedNetwork, sentBodyOf, startOf } from './har.ts';
import { MadeUpValues, type Run } from './made-up-values.ts';
import { isTelemetry, kindOfRequest } from './request-kinds.ts';
import { type Shape, shapeOf } from './request-shape.ts';
import { type Milestone, Timeline } from './timeline.ts';

/** No replay takes longer than this. */
const LONGEST_REPLAY_MS = 600_000;
/** A shorter text is in a request by chance. */
const SHORTEST_TYPED = 3;
const NOT_DATA = /^(text\/(html|css)|image\/|font\/|audio\/|video\/)|script/;

export interface Answer extends Milestone {
  entry: Entry;
  shape: Shape;
  /** When the last write before it began. */
  afterWrite: number;
  uses: number;
  /** The page is waiting for it. */
  isPending?: boolean;
}

/** A page's address may be fetched too, and then gets another response. */
type Kind = 'document' | 'websocket' | 'fetch';
const kindOfEntry = ({ request, _resourceType: type }: Entry): Kind =>
  request.url.startsWith('ws') ? 'websocket' : type === 'document' ? type : 'fetch';

const keyOf = ({ request }: Entry): string => JSON.stringify([request.method, request.url, request.postData]);
const contentOf = ({ response }: Entry): string => `${response.status} ${response.content.text}`;
const wasGivenUp = ({ response }: Entry): boolean => response.status <= 0 && ABORTED.test(response._error ?? '');

/** An export of DevTools holds the front end and preflights too. */
function dataEntriesIn({ entries, base }: SavedNetwork): Entry[] {
  const hops = new Set<string | undefined>();
  return entries.filter((entry) => {
    const {
      request,
      response,
      _resourceType: type = NOT_DATA.test(response.content.mimeType) ? 'other' : 'fetch',
    } = entry;
    const isPage = type === 'document' && request.method === 'GET';
    const isData = isPage
      ? response.headers.some(({ name, value }) =>
          locationOf(entry)
            ? /^set-cookie$/i.test(name) || hops.has(request.url)
            : /^content-disposition attachment/i.test(`${name} ${value}`),
        )
      : type !== 'preflight' && (hops.has(request.url) || kindOfRequest({ ...request, type }, base) === 'data');
    if (isData) hops.add(locationOf(entry));
    return isData;
  });
}

/** React's development build sends each read twice at once, and may give the first up. Its production build does not. */
function withoutDoubles(answers: Answer[]): Answer[] {
  const answered = new Set(answers.flatMap(({ entry }) => (wasGivenUp(entry) ? [] : keyOf(entry))));
  const latest = new Map<string, Entry>();
  return answers.filter(({ entry, at, isWrite: writes }) => {
    if (writes || entry._webSocketMessages) return true;
    if (wasGivenUp(entry)) return !answered.has(keyOf(entry));
    const twin = latest.get(keyOf(entry));
    latest.set(keyOf(entry), entry);
    return !twin || at >= startOf(twin) + twin.time || contentOf(twin) !== contentOf(entry);
  });
}

export class SavedAnswers {
  readonly values: MadeUpValues;
  readonly timeline: Timeline;
  readonly #answers: Answer[];

  /** `typed` are the texts that the spec enters. */
  constructor(saved: SavedNetwork, run: Run & { typed: string[] }) {
    const { base, standIns } = saved;
    const typed = run.typed.filter(({ length }) => length >= SHORTEST_TYPED);
    let previous = -Infinity;
    const all = dataEntriesIn(saved).map((entry): Answer => {
      const [{ method, url }, body] = [entry.request, sentBodyOf(entry)];
      const { status } = entry.response;
      const writes = callsOf(url, body).some((call) => {
        const hasInput = call.fields.some(
          ([, value]) => value.includes('[WITNESS_') || typed.some((text) => value.includes(text)),
        );
        return isWrite({ method, url, status }, call, hasInput || status === 201, base ?? url);
      });
      // Requests of one millisecond keep their order.
      previous = Math.max(startOf(entry), previous + 0.001);
      return { entry, shape: shapeOf(method, url, body, base), at: previous, isWrite: writes, afterWrite: 0, uses: 0 };
    });
    this.#answers = withoutDoubles(all);

    // How often a page polls or reports depends on the pace of the run, so nothing waits for that.
    const seen = new Set<string>();
    const isNews = ({ entry, shape }: Answer): boolean => seen.size < seen.add(shape.path + contentOf(entry)).size;
    this.timeline = new Timeline(
      this.#answers.filter(
        (one) => one.isWrite || (isNews(one) && !isTelemetry(one.entry.request) && !wasGivenUp(one.entry)),
      ),
    );
    for (const answer of this.#answers) answer.afterWrite = this.timeline.lastWriteBefore(answer.at);

    const received = all.flatMap(({ entry: { response, _webSocketMessages = [] }, at }) => [
      { text: [response.content.text, ...response.headers.map(({ value }) => value)].join('\n'), at },
      ..._webSocketMessages.flatMap(({ type, data, time }) =>
        type === 'receive' ? { text: data, at: time * 1000 } : [],
      ),
    ]);
    const length = Date.parse(saved.savedAt) - (all[0]?.at ?? 0);
    this.values = new MadeUpValues(run, {
      standIns,
      received: received.toSorted((one, other) => one.at - other.at),
      clockDrift: length + LONGEST_REPLAY_MS,
    });
  }

  /** Uses an entry up. With none that matches, it gives the nearest, and the unused ones whose texts begin as this one's. */
  take(sent: Shape, kind: Kind): { answer?: Answer; nearest?: Comparison; completions?: Answer[] } {
    const ofKind = this.#answers.filter(({ entry }) => kindOfEntry(entry) === kind);
    const compared = new Map(ofKind.map((one) => [one, compareRequests(one.shape, sent, this.values, one.at)]));
    const matches = ofKind.filter((one) => isMatch(compared.get(one)!));
    if (matches.length === 0) {
      const completions = ofKind.filter((one) => one.uses === 0 && isHalfTyped(compared.get(one)!));
      return { nearest: nearestOf([...compared.values()], sent), completions };
    }
    // An API may move to another host with its app.
    const onHost = matches.filter(({ shape }) => shape.host === sent.host);
    const answer = this.#choose(onHost.length > 0 ? onHost : matches);
    this.values.learn(compared.get(answer)!.replacements, answer.at);
    return { answer: this.#use(answer) };
  }

  hasDownload(sent: Shape): boolean {
    return this.#answers.some(({ entry, shape, at }) => {
      const { isSameEndpoint, differences } = compareRequests(
        shape,
        { ...sent, method: shape.method },
        this.values,
        at,
      );
      return (
        kindOfEntry(entry) === 'document' && isSameEndpoint && (shape.method !== 'GET' || differences.length === 0)
      );
    });
  }

  /** The entry, and those to which it was redirected. */
  hopsFrom(answer: Answer): Answer[] {
    const location = locationOf(answer.entry)?.replace(/#.*/s, '');
    const next = location && this.#answers.find(({ entry, at }) => at > answer.at && entry.request.url === location);
    return [answer, ...(next ? this.hopsFrom(this.#use(next)) : [])];
  }

  #use(answer: Answer): Answer {
    answer.uses++;
    this.timeline.reach(answer);
    return answer;
  }

  #choose(matches: Answer[]): Answer {
    const { afterWrite } = matches.findLast((one) => one.afterWrite <= this.timeline.writtenAt) ?? matches[0]!;
    const due = matches.filter((one) => one.isWrite || one.afterWrite === afterWrite);
    const next = due.find(({ uses }) => uses === 0);
    const pending = due.findLast(({ isPending, isWrite: writes }) => isPending && !writes);
    // A read that is sent twice at once gets one answer, unless it was so while saving too.
    if (pending && !(next && next.at < pending.at + pending.entry.time)) return pending;
    return next ?? due.at(-1)!;
  }
}
