// The loopback server with which the side panel is paired.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { AnswerLine, Pairing, Progress } from '@witness/extension/pair';
import { LIMITS } from '@witness/shared-schema';
import * as z from 'zod';
import { messageOf } from '../support/errors.ts';
import { createCalls, type ProjectOptions } from './calls.ts';
import { PairingGate, sha256 } from './pairing.ts';

/** A call may hold a spec and its recording, both escaped. */
const LARGEST_CALL_BYTES = LIMITS.bytes * 4;
const LARGEST_CALL_WITHOUT_TOKEN_BYTES = 1000;
const OPEN_CALLS = ['pair', 'prove'];

export interface PairServerOptions extends ProjectOptions {
  /** Keeps the pairing, so that the code is entered once and not at every start. */
  grantFile?: string;
  onPaired?(): void;
}

export interface PairServer {
  /** The port and a secret, such as `41873-482915`. */
  code: string;
  /** Whether a panel that was paired before can go on without the code. */
  isPaired: boolean;
  /** Pairs an extension that the runner itself has loaded. */
  admit(origin: string): Pairing;
  close(): Promise<void>;
}

const refuse = (response: ServerResponse, status: number, error: string): void =>
  void response.writeHead(status, { connection: 'close' }).end(`${JSON.stringify({ error })}\n`);

export async function startPairServer(options: PairServerOptions): Promise<PairServer> {
  const gate = new PairingGate(options.grantFile);
  const project = createCalls(options);
  const port = (): number => (server.address() as AddressInfo).port;

  function openCall(name: string, given: unknown, origin: string): unknown {
    if (name === 'prove') return sha256(`${gate.grant?.token}${z.object({ nonce: z.string() }).parse(given).nonce}`);
    gate.check(z.object({ secret: z.string() }).parse(given).secret);
    const token = gate.admit(origin, port());
    options.onPaired?.();
    return { token };
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, url = '', headers } = request;
    const { origin = '', authorization = '' } = headers;
    // A report opens in a tab, which sends no token. Its path is a secret that only the panel was told.
    const report = method === 'GET' ? project.reports.get(url) : undefined;
    if (report)
      return void response
        .writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'referrer-policy': 'no-referrer' })
        .end(report);
    if (!gate.mayAsk(origin))
      return refuse(response, 403, 'This server answers only the Witness extension that is paired with it.');
    response.setHeader('access-control-allow-origin', origin);
    if (method === 'OPTIONS')
      return void response.writeHead(204, { 'access-control-allow-headers': 'authorization' }).end();

    const name = url.slice(1);
    const isOpen = OPEN_CALLS.includes(name);
    if (method !== 'POST' || !(isOpen || gate.admits(origin, authorization.replace('Bearer ', ''))))
      return refuse(response, 403, 'The panel is not paired with this runner.');
    if (!(Number(headers['content-length']) <= (isOpen ? LARGEST_CALL_WITHOUT_TOKEN_BYTES : LARGEST_CALL_BYTES)))
      return refuse(response, 413, 'The call is too large, or does not say how large it is.');

    const send = (line: AnswerLine): void => void response.write(`${JSON.stringify(line)}\n`);
    const gone = new AbortController();
    response.on('close', () => gone.abort());
    try {
      const given = await json(request);
      const caller = { signal: gone.signal, tell: (progress: Progress) => send({ progress }) };
      send({ value: isOpen ? openCall(name, given, origin) : await project.call(name, given, caller) });
    } catch (error) {
      send({ error: error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error) });
    }
    response.end();
  }

  const server = createServer((request, response) => void answer(request, response));
  const listen = (wanted: number): Promise<unknown> => once(server.listen(wanted, '127.0.0.1'), 'listening');
  // If another program has the port by now, the panel is paired anew.
  await listen(gate.grant?.port ?? 0).catch(() => ((gate.grant = undefined), listen(0)));
  return {
    code: `${port()}-${gate.secret}`,
    isPaired: gate.grant !== undefined,
    admit: (origin) => ({ port: port(), token: gate.admit(origin, port()) }),
    async close() {
      server.close().closeAllConnections();
      await project.stop();
    },
  };
}
