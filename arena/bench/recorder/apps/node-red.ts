// Back end with login and server state, WebSocket, jQuery UI drag onto SVG, random node ids, timestamps.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Locator } from 'playwright-core';
import { styleOf } from '../page-queries.ts';
import type { RealApp } from '../real-app.ts';
import { LOOPBACK } from '../site.ts';
import { edit } from '../subject.ts';

const PASSWORD = 'demo-pass';
const EDITOR_LOAD_MS = 20_000;

export const NODE_RED: RealApp = {
  name: 'node-red',
  packages: { 'node-red': '4.0.9', bcryptjs: '2.4.3' },
  secret: PASSWORD,
  backEnd({ modules, folder, port }) {
    const { hashSync } = createRequire(modules)('bcryptjs') as { hashSync: (text: string, rounds: number) => string };
    const settings = {
      uiHost: LOOPBACK,
      uiPort: port,
      flowFile: 'flows.json',
      credentialSecret: false,
      diagnostics: { enabled: false },
      adminAuth: {
        type: 'credentials',
        users: [{ username: 'demo', password: hashSync(PASSWORD, 4), permissions: '*' }],
      },
      externalModules: { palette: { allowInstall: false }, modules: { allowInstall: false } },
      editorTheme: { tours: false, palette: { catalogues: [] } },
    };
    const file = join(folder, 'settings.js');
    writeFileSync(file, `module.exports = ${JSON.stringify(settings)}`);
    return [join(modules, 'node-red/red.js'), '--userDir', folder, '--settings', file];
  },
  async journey({ page, click, type, press, drag, see }) {
    const palette = (kind: string): Locator => page.locator(`.red-ui-palette-node[data-palette-type="${kind}"]`);
    const nodes = page.locator('.red-ui-flow-node-group');
    await click(page.locator('#node-dialog-login-username'));
    await type('demo');
    await press('Tab');
    await type(PASSWORD);
    await click(page.locator('#node-dialog-login-submit'));
    await palette('inject').waitFor({ timeout: EDITOR_LOAD_MS });
    await page.locator('#red-ui-loading-progress').waitFor({ state: 'hidden' });
    await drag(palette('inject'), { x: 380, y: 240 });
    await drag(palette('debug'), { x: 680, y: 240 });
    await drag(nodes.first().locator('.red-ui-flow-port-output'), nodes.last().locator('.red-ui-flow-port-input'));
    await see(
      'a wire is drawn',
      async () => (await styleOf(page.locator('.red-ui-flow-link-line'), 'stroke')) !== 'none',
    );
    await click(page.locator('#red-ui-header-button-deploy'));
    await see('it is deployed', () => page.getByText('Successfully deployed').isVisible());
    await click(page.locator('#red-ui-tab-debug-link-button'));
    await click(nodes.filter({ hasText: 'timestamp' }).locator('.red-ui-flow-node-button-button'));
    await see('a message arrives', () => page.locator('.red-ui-debug-msg-payload').isVisible());
  },
  faults: [
    edit(
      'wire invisible (CSS)',
      '}.red-ui-flow-link-line{stroke:var(--red-ui-link-color);',
      '}.red-ui-flow-link-line{',
      '/red/style.min.css',
    ),
    edit(
      'no deploy notice',
      'RED.notify("<p>"+RED._("deploy.successfulDeploy")+"</p>","success")',
      '',
      '/red/red.min.js',
    ),
    edit('debug not subscribed', 'RED.comms.subscribe("debug",this.handleDebugMessage);', '', '/nodes'),
  ],
};
