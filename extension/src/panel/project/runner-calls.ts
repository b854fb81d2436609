// Calls the runner that the panel is paired with.
import type { AnswerLine, PairCalls, Pairing, Progress } from '../../recording/pair-api.ts';
import { savePairing } from '../../recording/storage.ts';

export const PAIR_COMMAND = 'witness extension --pair';
/** The port, and the secret. */
const CODE = /^(\d{4,5})\D*(\d{6})$/;

type Name = keyof PairCalls;
type Given<Call extends Name> = Parameters<PairCalls[Call]>[0];

interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => unknown;
}

async function* linesOf(body: ReadableStream<BufferSource>): AsyncGenerator<AnswerLine> {
  let rest = '';
  for await (const chunk of body.pipeThrough(new TextDecoderStream())) {
    const lines = chunk.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    for (const line of lines) yield JSON.parse(line) as AnswerLine;
  }
}

/** `silence` is the error for when no runner answers. */
async function post<Call extends Name>(
  { port, token }: { port: number; token?: string },
  name: Call,
  given: Given<Call>,
  { signal, onProgress, silence }: CallOptions & { silence: string },
): Promise<ReturnType<PairCalls[Call]>> {
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  try {
    const { body } = await fetch(`http://127.0.0.1:${port}/${name}`, {
      method: 'POST',
      headers,
      body: JSON.stringify(given),
      signal,
    });
    for await (const line of linesOf(body!)) {
      if ('progress' in line) await onProgress?.(line.progress);
      else if ('error' in line) throw new Error(line.error);
      else return line.value as ReturnType<PairCalls[Call]>;
    }
  } catch (error) {
    // The connection failed, or what answered is no runner.
    if (!(error instanceof TypeError || error instanceof SyntaxError)) throw error;
    throw new NoRunner(silence, { cause: error });
  }
  throw new NoRunner(silence);
}

export class NoRunner extends Error {}

async function sha256(text: string): Promise<string> {
  const bytes = new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text)));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** The runner first proves that it has the token: its port may be another program's by now. */
export async function callRunner<Call extends Name>(
  pairing: Pairing,
  name: Call,
  given: Given<Call>,
  options: CallOptions = {},
): Promise<ReturnType<PairCalls[Call]>> {
  const silence = `The runner does not answer. Run “${PAIR_COMMAND}” in your project.`;
  const nonce = crypto.randomUUID();
  const proof = await post({ port: pairing.port }, 'prove', { nonce }, { silence });
  if (proof !== (await sha256(pairing.token + nonce))) throw new NoRunner(silence);
  return post(pairing, name, given, { ...options, silence });
}

export async function pairWith(code: string): Promise<void> {
  const [, port, secret] = CODE.exec(code.trim()) ?? [];
  if (!secret) throw new Error('A code looks like 41873-482915.');
  const silence = 'No runner takes this code. Check it, and that the command is still running. A code works once.';
  const { token } = await post({ port: Number(port) }, 'pair', { secret }, { silence });
  await savePairing({ port: Number(port), token });
}
