// `witness extension`: shows how to install the recorder.
import { extensionFolder } from '../../record/launch-recorder.ts';
import { defineCommand } from '../command.ts';

const HOW = `
To record in your own Chrome, Chromium or Edge:
  1. Open chrome://extensions and switch on "Developer mode".
  2. Click "Load unpacked" and choose the folder above.
  3. Open your app, click the Witness icon, and press Record.`;

export default defineCommand({
  options: (yargs) => yargs,
  async run() {
    // The folder stands alone on standard output, so that a script can take it.
    console.log(extensionFolder());
    console.error(HOW);
    return 0;
  },
});
