// The extension's manifest and build settings.
import { fileURLToPath } from 'node:url';
import preact from '@preact/preset-vite';
import { defineConfig } from 'wxt';
import manifest from '../package.json' with { type: 'json' };

export default defineConfig({
  srcDir: 'src',
  outDir: fileURLToPath(new URL('../dist', import.meta.url)),
  outDirTemplate: 'extension',
  imports: false,
  // Beside dist/, which is all packed for npm.
  zip: { artifactTemplate: `../witness-extension-${manifest.version}.zip` },
  vite: () => ({ plugins: [preact()] }),
  manifest: {
    name: 'Witness',
    version: manifest.version,
    description: 'Use your app once. Witness writes a test that goes red when the app breaks, CSS included.',
    minimum_chrome_version: '126',
    permissions: ['activeTab', 'cookies', 'scripting', 'sidePanel', 'storage', 'unlimitedStorage', 'webRequest'],
    optional_host_permissions: ['http://*/*', 'https://*/*'],
    action: { default_title: 'Witness' },
  },
  hooks: {
    // WXT asks for every site that a content script matches. Ours are registered per site, when recording starts.
    'build:manifestGenerated': (_wxt, generated) => {
      delete generated.host_permissions;
      delete generated.content_scripts;
    },
  },
});
