// Tells whether React is in the middle of a render. It works in slices, each started by an empty message to itself, and
// changes nothing in the document until the last.
import { intercept } from './intercept.ts';

/** Messages that follow one another for longer are a loop, such as a game's. */
const LONGEST_RENDER_MS = 4000;

/** A render that a clock or an animation asks for doesn't count. */
export function trackRenders(now: () => number, isInLoop: () => boolean): () => boolean {
  const { port1, port2 } = new MessageChannel();
  const postOwn = port2.postMessage.bind(port2);
  let [slicesDue, since] = [0, 0];
  // Ours is delivered after the page's, by when that slice has asked for the next.
  port1.addEventListener('message', () => slicesDue--);
  port1.start();
  intercept(MessagePort.prototype, 'postMessage', (proceed, args) => {
    proceed(...args);
    if (args[0] !== null || isInLoop()) return;
    if (slicesDue++ === 0) since = now();
    postOwn(0);
  });
  return () => slicesDue > 0 && now() - since < LONGEST_RENDER_MS;
}
