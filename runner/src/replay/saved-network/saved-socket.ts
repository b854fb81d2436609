// Plays the server's side of a saved WebSocket. Each message waits for those that the page had sent before it.
import type { WebSocketRoute } from 'playwright-core';
import { type Comparison, compareRequests, isMatch, nearestOf } from './compare-requests.ts';
import { BINARY_MESSAGE, type Entry, startOf } from './har.ts';
import { type Shape, shapeOfMessage } from './request-shape.ts';
import type { SavedAnswers } from './saved-answers.ts';
import { inJson } from './saved-response.ts';

/** How many of these there are depends on the length of the run. */
const HEARTBEAT = /^\d?$|^[^]{0,60}\b(ping|pong|heartbeat)\b[^]{0,60}$/i;

interface Playing {
  answers: SavedAnswers;
  /** Without it, what the page sends is neither compared nor waited for. */
  onMiss?: (sent: Shape, nearest?: Comparison) => void;
}

export async function playSocket(socket: WebSocketRoute, entry: Entry, { answers, onMiss }: Playing): Promise<void> {
  const { values, timeline } = answers;
  const messages = (entry._webSocketMessages ?? []).map((message) => ({ ...message, at: message.time * 1000 }));
  const url = socket.url();
  const expected = messages
    .filter(({ type, data }) => onMiss && type === 'send' && !HEARTBEAT.test(data))
    .map(({ data, at }) => ({ shape: shapeOfMessage(url, data, url), at, isSent: false }));

  socket.onMessage((message) => {
    const text = typeof message === 'string' ? message : message.toString('base64');
    if (!onMiss || HEARTBEAT.test(text)) return;
    const sent = shapeOfMessage(url, text, url);
    const compared = expected.map(({ shape, at }) => compareRequests(shape, sent, values, at));
    if (!compared.some(isMatch)) return onMiss(sent, nearestOf(compared, sent));
    const index = expected.findIndex(({ isSent }, at) => !isSent && isMatch(compared[at]!));
    const match = expected[index];
    if (!match) return;
    match.isSent = true;
    values.learn(compared[index]!.replacements, match.at);
    timeline.reach({ at: match.at, isWrite: false });
  });

  let previous = startOf(entry);
  for (const { type, opcode, data, at } of messages) {
    if (type === 'send') await timeline.until(() => expected.every((one) => one.isSent || one.at > at));
    else {
      await timeline.due(at, previous);
      socket.send(opcode === BINARY_MESSAGE ? Buffer.from(data, 'base64') : values.carriedInto(data, inJson));
    }
    previous = at;
  }
}
