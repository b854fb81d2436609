// Runs specs on remote browsers, and retries one whose connection is lost.
import type { SpecResult } from '@witness/shared-schema';
import { type Endpoint, parseEndpoints } from '../browser/endpoint.ts';
import { createRemotePool, type RemotePool } from '../browser/remote-pool.ts';
import { messageOf } from '../support/errors.ts';
import type { BrowserSource, Replay, ReplayRequest } from './browser-source.ts';
import { unrunSpec } from './results.ts';
import type { RunOptions } from './run-options.ts';

/** Limits the retries of a spec that crashes every browser it runs on. */
const MOST_LOSSES = 3;
/** While one spec waits for the network, the other has the browser. */
const WORKERS_AN_ENDPOINT = 2;

/** Gives undefined as soon as the signal aborts: a call over a dead connection may never return. */
function until<Value>(signal: AbortSignal | undefined, work: Promise<Value>): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const stop = (): void => resolve(undefined);
    signal?.addEventListener('abort', stop);
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', stop));
    if (signal?.aborted) stop();
  });
}

/** Replays a spec on one of the pool's endpoints, and again on another if that one dies. The result says so. */
async function replayRemotely(
  remotes: RemotePool,
  { name, browser, signal }: ReplayRequest,
  replay: Replay,
): Promise<SpecResult> {
  const lost: Endpoint[] = [];
  const refusals: string[] = [];
  const lostLabels = (): string[] => lost.map(({ label }) => label);
  const losses = (): string => `The connection to ${lostLabels().join(', then to ')} was lost while the spec ran`;
  const unrun = (error: string): SpecResult => ({ ...unrunSpec(name, error), browser });

  while (lost.length < MOST_LOSSES) {
    const leasing = remotes.lease(browser, { avoided: lost, onRefusal: (reason) => refusals.push(reason) });
    const lease = await until(signal, leasing).catch(messageOf);
    if (lease === undefined) return unrun('Interrupted.');
    if (typeof lease === 'string') return unrun(lost.length > 0 ? `${losses()}.\n${lease}` : lease);

    const { endpoint, connection } = lease;
    const stop = signal ? AbortSignal.any([signal, connection.lost]) : connection.lost;
    let write: string | undefined;
    const replaying = replay({ get: async () => connection.browser }, stop, (sent) => (write ??= sent));
    const result = await until(connection.lost, replaying);
    // To a spec, a server that is going down looks like a page that hangs or requests that fail.
    const stands = result && (result.verdict === 'PASS' || (await until(signal, connection.isAlive())) !== false);
    lease.release();
    if (!stands) {
      lost.push(endpoint);
      if (write) return unrun(`${losses()}. Another run would repeat ${write}; with --reset, it is made.`);
      continue;
    }
    const notes = [
      ...refusals.map((reason) => `${reason} The other endpoints took its specs.`),
      ...(lost.length > 0 ? [`${losses()}, so it was run again on ${endpoint.label}.`] : []),
    ];
    return {
      ...result,
      warnings: [...result.warnings, ...notes.map((message) => ({ message }))],
      remote: { endpoint: endpoint.label, lost: lostLabels() },
    };
  }
  return unrun(`${losses()}. The spec may be what brings them down; try it on this machine.`);
}

/** The browsers behind `connect`. None is connected yet. */
export function remoteBrowserSource({ connect = [], headed, browserPath }: RunOptions): BrowserSource {
  const remotes = createRemotePool(parseEndpoints(connect), { headed, browserPath });
  return {
    workers: connect.length * WORKERS_AN_ENDPOINT,
    host: (request, replay) => replayRemotely(remotes, request, replay),
    close: remotes.close,
  };
}
