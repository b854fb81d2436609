// `witness record`: records a person's session as a spec.
import { recordedNetwork } from '../../record/recorded-network.ts';
import { once } from 'node:events';
import { renameSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { RecordingSummary } from '@witness/extension/remote';
import { isTotpVariable } from '@witness/shared-schema/secrets';
import { startPairServer } from '../../pair/server.ts';
import { fileNameFor, settleSecrets, withNamedOrigins } from '../../record/in-project.ts';
import { record } from '../../record/recorder.ts';
import { signInFirst } from '../../record/sign-in-first.ts';
import { stabilizeSpec } from '../../refine/stabilize/stabilize.ts';
import { accessTo, HTTP_PASSWORD, HTTP_USER } from '../../spec/access.ts';
import { loadConfig, specFolderOf } from '../../spec/config.ts';
import { maskOutsideReplay } from '../../spec/known-secrets.ts';
import { printable } from '../../support/printable.ts';
import { messageOf } from '../../support/errors.ts';
import { addToGitIgnore, gitWouldCommit } from '../../support/git-ignore.ts';
import { freePath, isTaken, reserveFile } from '../../support/new-file.ts';
import { displayPath } from '../../support/paths.ts';
import { asTyped } from '../../support/as-typed.ts';
import { type CommandContext, defineCommand } from '../command.ts';
import { confirm, isOnTerminal } from '../confirm.ts';
import { flag, FLAGS, FORCE, viewportOf } from '../flags.ts';
import { runRefineCommand } from '../refine-command.ts';

const say = (line: string): void => console.error(printable(line));
const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

function addressOf(given: string): string {
  const url = URL.parse(/^[a-z][\w+.-]*:(?!\d)/i.test(given) ? given : `http://${given}`);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Error(`"${given}" is not an http or https address. Try: witness record http://localhost:3000`);
  return url.href;
}

const agreesToReplace = async (file: string, cwd: string): Promise<boolean> =>
  isTaken(resolve(cwd, file)) && confirm(`${file} exists already. Replace it?`);

function summarize({ gestures, errors }: RecordingSummary, file: string): void {
  for (const { wording, checks, warnings } of gestures) {
    say(`  ${wording}${checks > 0 ? ` (${counted(checks, 'check')})` : ''}`);
    for (const warning of warnings) say(`    warning: ${warning}`);
  }
  const checks = gestures.reduce((sum, gesture) => sum + gesture.checks, 0);
  say(`Wrote ${file}: ${counted(gestures.length, 'gesture')}, ${counted(checks, 'check')}.`);
  if (errors.length > 0)
    say(`The spec may be incomplete, because of ${counted(errors.length, 'error')} in Witness (see above).`);
}

/** Whether the spec is stable now. The recording is saved already, so nothing here is an error of `record`'s. */
async function stabilizeRecording(
  args: Parameters<typeof runRefineCommand>[0],
  context: CommandContext,
): Promise<boolean> {
  say('\nStabilizing it by replaying it. Ctrl-C keeps it as it was recorded.');
  try {
    const { remaining } = await runRefineCommand(args, context, (spec, options) =>
      stabilizeSpec(spec, { ...options, onProgress: say }),
    );
    return remaining.length === 0;
  } catch (error) {
    say(`Not stabilized: ${messageOf(error)}`);
    return false;
  }
}

/** The process's environment, with what the person entered while recording. */
function environmentWith(secrets: Record<string, string>, url: string): CommandContext['env'] {
  const [given] = [accessTo([url], []).httpCredentials].flat();
  // A one-time code is used up.
  const lasting = Object.fromEntries(Object.entries(secrets).filter(([name]) => !isTotpVariable(name)));
  return { ...process.env, ...lasting, ...(given && { [HTTP_USER]: given.username, [HTTP_PASSWORD]: given.password }) };
}

export default defineCommand({
  app: 'opens a page',
  options: (yargs, { name }) =>
    yargs
      .positional('url', { type: 'string', describe: "The app's address, or a path under the config's url" })
      .options({
        out: flag.text(`Where to write the spec (default: in the config's specs, or ${name}.spec.json)`),
        title: flag.text("The spec's title (default: from what the journey did)"),
        setup: flag.text('A spec that signs in. The recording starts after it', { conflicts: 'storage-state' }),
        'storage-state': flag.text('A Playwright storage state file to start from'),
        force: FORCE,
        headless: flag.toggle('Show no window; the page is 1280×800'),
        'cdp-port': flag.number('Let another program drive the page, over loopback'),
        device: flag.text('Record as one of Playwright\'s devices, such as "Pixel 7"'),
        viewport: flag.text("The page's size, such as 390x844"),
        'color-scheme': flag.text('Record in light or dark', { choices: ['light', 'dark'] as const }),
        locale: flag.text('Record in this language, such as de-DE'),
        'save-network': flag.toggle('Save the data requests beside the spec, for --offline'),
        reset: FLAGS.reset,
        'ignore-https-errors': FLAGS['ignore-https-errors'],
        'browser-path': FLAGS['browser-path'],
      }),

  async run(args, context) {
    const { cwd, name, interruption } = context;
    const { cdpPort, headless, colorScheme, locale, browserPath, ignoreHttpsErrors, reset } = args;
    if (cdpPort !== undefined && !(Number.isInteger(cdpPort) && cdpPort > 0 && cdpPort < 65_536))
      throw new Error('--cdp-port takes a port, from 1 to 65535.');
    const [url, config] = [addressOf(args.url!), loadConfig(cwd)];
    const viewport = viewportOf(args.viewport) ?? (args.device ? undefined : config?.viewports?.[0]);
    const usual = config ? join(specFolderOf(config, cwd), 'recording.json') : `${name}.spec.json`;
    const file = args.out ?? displayPath(freePath(resolve(cwd, usual)), cwd);
    const write = reserveFile(file, { cwd, flag: '--out', force: args.force || (await agreesToReplace(file, cwd)) });
    const network = args.saveNetwork ? recordedNetwork(url, resolve(cwd, file), cwd) : undefined;

    const signal = interruption();
    const signIn = await signInFirst(url, resolve(cwd, file), { ...args, cwd, signal });
    const stateFile = signIn?.settings.storageState;
    if (stateFile && gitWouldCommit(stateFile, cwd) && addToGitIgnore([`/${stateFile}`], cwd).length > 0)
      say(`Added ${stateFile} to .gitignore, since it holds a sign-in.`);
    const home = [URL.parse(config?.url ?? '')].find((own) => own?.origin === new URL(url).origin);
    const textOf = (spec: string): string => withNamedOrigins(spec, config?.origins);
    const shown = new Set<string>();
    let warn = (reason: string): void => say(`warning: ${reason}`);
    // The file follows the recording, so that nothing is lost however the command ends.
    const onChange = ({ spec, isReady, errors, losses }: RecordingSummary): void => {
      for (const warning of [...errors, ...losses]) {
        if (!shown.has(warning)) say(`warning: ${warning}`);
        shown.add(warning);
      }
      try {
        if (isReady) write(textOf(spec));
      } catch (error) {
        warn(messageOf(error));
      }
    };
    let secrets: Record<string, string> = {};
    const recordedFile = displayPath(resolve(cwd, file), cwd);
    const app = { url: home?.href, reset, ignoreHttpsErrors, env: environmentWith({}, url) };
    const panelServer = await startPairServer({ ...app, cwd, recordedFile, headless, browserPath });
    const recorder = await record(url, {
      pair: (origin, recordingId) => ({ ...panelServer.admit(origin), follows: { recordingId, file: recordedFile } }),
      title: args.title,
      signIn,
      // The config's address will replace the base, so the paths must count from it.
      subPath: home?.pathname.replace(/\/$/, ''),
      headless,
      cdpPort,
      device: args.device,
      viewport,
      colorScheme,
      locale,
      browserPath,
      ignoreHttpsErrors,
      signal,
      onChange,
      onSecrets: isOnTerminal() || network || config ? (values) => (secrets = values) : undefined,
      onPage: network?.onPage,
      onStop: network?.onStop,
    });
    warn = recorder.warn;
    say(
      `recording ${maskOutsideReplay({ cwd, url })(url)}. Use the app, then ${headless ? 'press Ctrl-C' : 'close the window or press Ctrl-C'}.`,
    );
    if (!signal.aborted) await Promise.race([recorder.ended, once(signal, 'abort')]);
    const [summary] = await Promise.all([recorder.stop(), panelServer.close()]);
    let spec: string;
    try {
      const written = write(textOf(summary.spec));
      const named = config && !args.out ? freePath(join(dirname(written), fileNameFor(summary.spec))) : written;
      renameSync(written, named);
      spec = displayPath(named, cwd);
      summarize(summary, spec);
      if (new URL(url).username) say('The credentials were not kept. Set WITNESS_HTTP_USER and WITNESS_HTTP_PASSWORD.');
    } catch (error) {
      // The person's work must not be lost with the file.
      console.log(summary.spec);
      throw error;
    }
    for (const note of settleSecrets(summary.secrets, secrets, config, cwd)) say(note);
    const saved = network?.save(resolve(cwd, spec), secrets);
    if (saved) say(`Saved the network to ${saved.name}.${saved.warning ? `\nwarning: ${saved.warning}` : ''}`);
    const offline = saved && !reset;
    const isStable =
      isOnTerminal() &&
      !signal.aborted &&
      (await stabilizeRecording(
        { spec, url: home?.href, reset, offline, browserPath, ignoreHttpsErrors },
        { ...context, env: environmentWith(secrets, url) },
      ));
    const argument = /^[\w./-]+$/.test(spec) ? spec : `"${spec}"`;
    if (!isStable) say(`Stabilize it with: ${asTyped(name)} stabilize ${argument}${offline ? ' --offline' : ''}`);
    say(`Replay it with: ${asTyped(name)} run --spec ${argument}${offline ? ' --offline' : ''}`);
    return 0;
  },
});
