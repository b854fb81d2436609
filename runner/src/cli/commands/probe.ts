// `witness probe`: looks for broken controls on a page, with no spec.
import type { ProbeProgress } from '../../probe/explore.ts';
import { DEFAULT_LIMITS, type ProbeResult, probeUrl } from '../../probe/probe-url.ts';
import { startLiveStatus } from '../../report/live-status.ts';
import { colorsFor, formatError, formatReportPath, paintVerdict } from '../../report/terminal.ts';
import { displayPath } from '../../support/paths.ts';
import { printable } from '../../support/printable.ts';
import { defineCommand, EXIT_CODES } from '../command.ts';
import { defaultOut, flag, FLAGS, FORCE, viewportOf } from '../flags.ts';

/** In a log, where no line can be redrawn, progress is printed this often. */
const LOG_EVERY_MS = 5000;

const oneLine = (text: string): string => printable(text).replaceAll('\n', ' ');

function showProgress(): { onProgress(progress: ProbeProgress): void; stop(): void } {
  let [line, loggedAt] = ['', -Infinity];
  const status = startLiveStatus(process.stderr, () => [line]);
  return {
    stop: status.stop,
    onProgress({ done, total, trying }) {
      line = oneLine(total > 0 ? `${done}/${total} ${trying}` : trying);
      if ((process.stderr.isTTY && !process.env.CI) || performance.now() - loggedAt < LOG_EVERY_MS) return;
      loggedAt = performance.now();
      status.print([line]);
    },
  };
}

function print({ verdict, findings, tried, notes, finalUrl, report, saved, error }: ProbeResult, cwd: string): void {
  const colors = colorsFor(process.stdout);
  if (error) return console.error(formatError(error, colors));
  const summary = `${findings.length || 'no'} ${findings.length === 1 ? 'finding' : 'findings'}, ${tried} ${tried === 1 ? 'control' : 'controls'} tried`;
  const lines = [
    ...findings.map(
      ({ kind, selector, detail, sources, spec }) =>
        `${colors.red(kind)} ${oneLine(selector ?? '')}\n  ${oneLine(detail)}` +
        (sources ? `\n  Source: ${oneLine(sources.join(', '))}` : '') +
        (spec ? `\n  Spec: ${oneLine(displayPath(spec, cwd))}` : ''),
    ),
    ...notes.map((note) => `${colors.yellow('note')} ${oneLine(note)}`),
    `${paintVerdict(verdict, colors)} ${summary}`,
    finalUrl && `${colors.dim('Page:')} ${oneLine(finalUrl)}`,
    saved && `Saved what worked as ${oneLine(displayPath(saved, cwd))}`,
    report && formatReportPath(report, cwd, colors),
  ];
  console.log(lines.filter(Boolean).join('\n'));
}

export default defineCommand({
  app: 'opens a page',
  options: (yargs, { name }) =>
    yargs
      .positional('url', { type: 'string', describe: "The page's address, or a path under the config's url" })
      .options({
        out: flag.text('The folder for the report', { default: defaultOut(name) }),
        save: {
          type: 'string',
          describe: `Write what worked as a spec (default: ${name}.probe.json)`,
          coerce: (file: string): string | true => file || true,
        },
        force: FORCE,
        'allow-writes': flag.toggle('Send requests other than GET, and follow links that delete or sign out'),
        'max-controls': flag.number(`How many controls are tried (default: ${DEFAULT_LIMITS.maxControls})`),
        'max-time': flag.number(`How long they are tried, in ms (default: ${DEFAULT_LIMITS.maxTime})`),
        ignore: flag.text('A pattern for a known exception or request', { array: true, nargs: 1 }),
        'storage-state': flag.text('A Playwright storage state file, to probe while signed in'),
        setup: flag.text('A spec that signs in first'),
        viewport: flag.text("The page's size, such as 390x844"),
        device: flag.text('One of Playwright\'s devices, such as "Pixel 7"'),
        reset: FLAGS.reset,
        'ignore-https-errors': FLAGS['ignore-https-errors'],
        'browser-path': FLAGS['browser-path'],
        headed: FLAGS.headed,
        json: FLAGS.json,
      }),

  async run(args, { name, cwd, interruption }) {
    const save = args.save === true ? `${name}.probe.json` : args.save;
    const viewport = viewportOf(args.viewport);
    const { onProgress, stop } = showProgress();
    const result = await probeUrl(args.url!, {
      ...args,
      cwd,
      save,
      viewport,
      onProgress,
      signal: interruption(),
    }).finally(stop);
    if (args.json) console.log(JSON.stringify(result));
    else print(result, cwd);
    return EXIT_CODES[result.verdict];
  },
});
