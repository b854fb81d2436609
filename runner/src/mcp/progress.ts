// Throttled MCP progress notifications.
/** The shortest time between two notifications, since steps finish faster than anyone reads. */
const REPORT_MS = 500;
/** A client that restarts its time limit at each report must hear something during one long step, too. */
const LONGEST_SILENCE_MS = 5000;

export interface Progress {
  say(message: string): void;
  stop(): void;
}

/** Passes on the first message at once and then the latest at a steady pace, with a count that only grows. */
export function startProgress(send: (report: { progress: number; message: string }) => void): Progress {
  let [count, sentAt, sent, latest] = [0, performance.now(), '', 'Working'];
  let hasSpoken = false;
  function report(): void {
    if (latest === sent && performance.now() - sentAt < LONGEST_SILENCE_MS) return;
    [sentAt, sent] = [performance.now(), latest];
    send({ progress: ++count, message: latest });
  }
  const timer = setInterval(report, REPORT_MS);
  return {
    say(message) {
      latest = message;
      if (!hasSpoken) report();
      hasSpoken = true;
    },
    stop: () => clearInterval(timer),
  };
}
