// Starts a third-party app's own server with no data, behind a proxy that edits its responses.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type IncomingMessage, request as send } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePorts, LOOPBACK, type Reply, startSite } from './site.ts';
import type { Edit, RunningApp } from './subject.ts';

const START_LIMIT_MS = 60_000;
const POLL_MS = 100;

/** Prepares an empty folder for the server's data, and returns the arguments for `node`. */
export type BackEnd = (place: { modules: string; folder: string; port: number }) => string[];

async function forward(request: IncomingMessage, port: number): Promise<Reply> {
  // An edit needs the whole body, as text.
  const { 'accept-encoding': _packed, 'if-none-match': _tag, 'if-modified-since': _date, ...headers } = request.headers;
  const sent = request.pipe(send({ host: LOOPBACK, port, path: request.url, method: request.method, headers }));
  const [reply] = (await once(sent, 'response')) as [IncomingMessage];
  return { status: reply.statusCode!, headers: reply.headers, body: await buffer(reply) };
}

export async function startBackEnd(
  backEnd: BackEnd,
  { modules, port, edit }: { modules: string; port: number; edit?: Edit },
): Promise<RunningApp> {
  const inner = (await freePorts(2)).find((free) => free !== port)!;
  const folder = mkdtempSync(join(tmpdir(), 'witness-bench-data-'));
  const child = spawn(process.execPath, backEnd({ modules, folder, port: inner }), { stdio: ['ignore', 'ignore', 2] });
  const exited = once(child, 'exit');
  const stop = async (): Promise<void> => {
    child.kill('SIGKILL');
    await exited;
    rmSync(folder, { recursive: true, force: true });
  };
  try {
    const deadline = Date.now() + START_LIMIT_MS;
    while (!(await fetch(`http://${LOOPBACK}:${inner}/`).catch(() => undefined))?.ok) {
      if (child.exitCode !== null || Date.now() > deadline) throw new Error('the back end did not start');
      await sleep(POLL_MS);
    }
    const site = await startSite({ port, edit, socketsTo: inner, answer: (_url, request) => forward(request, inner) });
    return { ...site, close: () => site.close().then(stop) };
  } catch (error) {
    await stop();
    throw error;
  }
}
