// Gives a command the config's address and commands, and runs it with the app started.
import { type AppOptions, loadConfig, pageUnder, withConfig } from '../spec/config.ts';
import { normaliseUrl } from '../spec/target.ts';
import { checkNumbers } from '../suite/run-options.ts';
import { startApp } from '../suite/start-app.ts';
import { printable } from '../support/printable.ts';
import type { Command } from './command.ts';
import { START_FLAGS } from './flags.ts';

export const withApp = (command: Command): Command => ({
  options: (yargs, context) => command.options(yargs, context).options(START_FLAGS),

  async run(parsed, context) {
    // `update --from` only copies pictures.
    if (parsed.from) return command.run(parsed, context);
    const { cwd, interruption } = context;
    const [given, config] = [parsed as typeof parsed & AppOptions & { secrets?: string }, loadConfig(cwd)];
    const opensPage = command.app === 'opens a page';
    const args = withConfig({ ...given, url: opensPage ? pageUnder(config, given.url) : given.url }, config);
    const { url, start, startTimeout, reuse } = args;
    if (opensPage && !url) throw new Error('Give the address of a page, such as http://localhost:3000.');
    if (!start) return command.run(args, context);
    if (!url) throw new Error('--start needs an address to wait for. Pass --url.');
    checkNumbers({ startTimeout });
    // Asking for the page itself could use up a one-time link.
    const address = opensPage ? new URL('/', normaliseUrl(url)).href : normaliseUrl(url);
    const options = { cwd, url, startTimeout, secretsFile: args.secrets, reuse: reuse || opensPage };
    const app = await startApp(start, [address], { ...options, signal: interruption() });
    let code: number | undefined;
    try {
      return (code = await command.run(args, context));
    } finally {
      const death = code === 0 ? undefined : await app?.describeDeath();
      if (death) console.error(printable(death));
      await app?.stop();
    }
  },
});
