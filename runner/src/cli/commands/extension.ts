// `witness extension`: shows how to install the recorder, or pairs its side panel with this project.
import { once } from 'node:events';
import { join } from 'node:path';
import { privateFolder } from '../../browser/code-cache.ts';
import type { ProjectOptions } from '../../pair/calls.ts';
import { sha256 } from '../../pair/pairing.ts';
import { startPairServer } from '../../pair/server.ts';
import { extensionFolder } from '../../record/launch-recorder.ts';
import { loadConfig } from '../../spec/config.ts';
import { asTyped } from '../../support/as-typed.ts';
import { type CommandContext, defineCommand } from '../command.ts';
import { flag, FLAGS } from '../flags.ts';

const how = (name: string): string => `
To record in your own Chrome, Chromium or Edge:
  1. Open chrome://extensions and switch on "Developer mode".
  2. Click "Load unpacked" and choose the folder above.
  3. Open your app, click the Witness icon, and press Record.
To replay and save from its panel, run this in your project: ${asTyped(name)} extension --pair`;

async function pair(options: Omit<ProjectOptions, 'cwd'>, { cwd, interruption }: CommandContext): Promise<void> {
  const signal = interruption();
  // Its problems are shown now, and not at the panel's first call.
  loadConfig(cwd);
  const cache = privateFolder();
  const server = await startPairServer({
    ...options,
    cwd,
    grantFile: cache && join(cache, `pairing-${sha256(cwd)}.json`),
    onPaired: () => console.error('Paired.'),
  });
  const lead = server.isPaired
    ? 'The panel that was paired before works again. For another, press'
    : 'In the side panel, press';
  console.error(`${lead} Pair and enter this code. Leave this running; Ctrl-C ends it.`);
  console.log(server.code);
  if (!signal.aborted) await once(signal, 'abort');
  await server.close();
}

export default defineCommand({
  options: (yargs) =>
    yargs.options({
      pair: flag.toggle('Let the side panel replay, stabilize and save specs in this project'),
      url: FLAGS.url,
      reset: FLAGS.reset,
      secrets: FLAGS.secrets,
      headless: flag.toggle('Show no window when the panel continues from a step'),
      'cdp-port': flag.number('Let another program drive that window, over loopback'),
      'ignore-https-errors': FLAGS['ignore-https-errors'],
      'browser-path': FLAGS['browser-path'],
    }),
  async run(args, context) {
    const { url, reset, secrets: secretsFile, headless, cdpPort, ignoreHttpsErrors, browserPath } = args;
    if (args.pair) await pair({ url, reset, secretsFile, headless, cdpPort, ignoreHttpsErrors, browserPath }, context);
    else {
      // The folder stands alone on standard output, so that a script can take it.
      console.log(extensionFolder());
      console.error(how(context.name));
    }
    return 0;
  },
});
