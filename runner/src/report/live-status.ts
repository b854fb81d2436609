// A status display at the foot of the terminal.
/** Often enough to look alive, and seldom enough to cost nothing. */
const REDRAW_MS = 100;
const FALLBACK_COLUMNS = 80;
const FALLBACK_ROWS = 24;
const WRAP_OFF = '\u001b[?7l';
const WRAP_ON = '\u001b[?7h';

export interface LiveStatus {
  /** Prints lines that stay, above the status. */
  print(lines: string[]): void;
  stop(): void;
}

/** Keeps a few changing lines at the foot of a terminal. On a pipe or in a log, it only prints. */
export function startLiveStatus(stream: NodeJS.WriteStream, describe: (tick: number) => string[]): LiveStatus {
  const isLive = stream.isTTY && process.env.TERM !== 'dumb' && !process.env.CI;
  let drawn = 0;
  let ticks = 0;
  function draw(lasting: string[], status: string[]): void {
    const erase = drawn > 0 ? `\r\u001b[${drawn}A\u001b[J` : '';
    const shown = status.slice(0, (stream.rows || FALLBACK_ROWS) - 1);
    // With wrapping off, a status line takes one row however wide its characters are.
    const rows = shown.map((line) => `${line.slice(0, 4 * (stream.columns || FALLBACK_COLUMNS))}\n`).join('');
    const text = erase + lasting.map((line) => `${line}\n`).join('') + (rows && WRAP_OFF + rows + WRAP_ON);
    if (text) stream.write(text);
    drawn = shown.length;
  }
  const timer = isLive ? setInterval(() => draw([], describe(++ticks)), REDRAW_MS).unref() : undefined;
  return {
    print: (lines) => draw(lines, isLive ? describe(ticks) : []),
    stop() {
      clearInterval(timer);
      draw([], []);
    },
  };
}
