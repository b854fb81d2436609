// `witness install`: downloads the browser that the pinned Playwright wants.
import { installBrowser } from '../../browser/install.ts';
import { launchBrowser } from '../../browser/launch.ts';
import { parseBrowsers } from '../../suite/run-options.ts';
import { defineCommand } from '../command.ts';
import { flag } from '../flags.ts';

const WAYS_ON =
  'Behind a firewall, set HTTPS_PROXY, or PLAYWRIGHT_DOWNLOAD_HOST to a mirror. ' +
  "Witness also uses the system's Chrome, Chromium, Edge or Firefox.";

export default defineCommand({
  options: (yargs) =>
    yargs
      .positional('browsers', {
        type: 'string',
        array: true,
        describe: 'chromium (the default), firefox, webkit or all',
      })
      .options({
        'with-deps': flag.toggle("Also install the system's libraries that it needs, as root on Linux"),
        'only-shell': flag.toggle('Leave out the full Chromium, which only record and --headed need'),
        'dry-run': flag.toggle('Print what would be downloaded, and where to'),
      }),

  async run({ browsers = [], ...options }) {
    for (const name of parseBrowsers(browsers.length > 0 ? browsers : ['chromium'])) {
      const isInstalled = installBrowser(name, options);
      // With --with-deps, Playwright's dry run also fails when it has libraries to list.
      if (options.dryRun && (isInstalled || options.withDeps)) continue;
      if (!isInstalled) throw new Error(`${name} was not installed; see above. ${WAYS_ON}`);
      const browser = await launchBrowser(name);
      console.log(`${name} ${browser.version()} is installed, and starts.`);
      await browser.close();
    }
    return 0;
  },
});
