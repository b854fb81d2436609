// Turns Ctrl-C and SIGTERM into an AbortSignal.
import { EXIT_CODES } from './command.ts';

/** One Ctrl-C arrives twice under `npm run`: from the terminal, and again from npm. */
const ECHO_MS = 500;

/** What a parent process sends in place of a signal. On Windows, a signal that it sent would kill at once. */
export const INTERRUPT_MESSAGE = 'interrupt';

let controller: AbortController | undefined;

/** Aborts at the first signal. A later one exits, and the exit handlers end what was started. */
export function interruption(): AbortSignal {
  if (controller) return controller.signal;
  const stop = (controller = new AbortController());
  let firstAt: number | undefined;
  process.on('message', (message) => message === INTERRUPT_MESSAGE && stop.abort());
  // SIGBREAK is Ctrl-Break on Windows.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK'] as const) {
    process.on(signal, () => {
      firstAt ??= performance.now();
      if (performance.now() - firstAt > ECHO_MS) process.exit(EXIT_CODES.ERROR);
      stop.abort();
    });
  }
  return stop.signal;
}
