// Builds everything into dist/. It prints to standard error only, since `npm pack --json` reads standard output.
// --no-extension leaves out the slow parts: the extension and the library's types.
import { execFileSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { configJsonSchema, specJsonSchema } from '@witness/shared-schema';
import { buildForNode, buildPageBundles } from './build/bundles.ts';
import { buildDeclarations } from './build/declarations.ts';
import { writeLicences } from './build/licences.ts';
import { sourceHash, STAMP_FILE } from './build/stamp.ts';

const isFull = !process.argv.includes('--no-extension');
const hash = sourceHash();
rmSync(STAMP_FILE, { force: true });

const [pageInputs, nodeInputs] = await Promise.all([
  buildPageBundles(),
  buildForNode(),
  import(new URL('../../report-ui/scripts/build.ts', import.meta.url).href),
]);
writeFileSync('dist/spec.schema.json', `${JSON.stringify(specJsonSchema())}\n`);
writeFileSync('dist/config.schema.json', `${JSON.stringify(configJsonSchema())}\n`);
writeLicences([...pageInputs, ...nodeInputs]);

if (isFull) {
  buildDeclarations();
  if (existsSync('extension/wxt.config.ts')) {
    execFileSync(process.execPath, ['node_modules/wxt/bin/wxt.mjs', 'build', 'extension'], { stdio: ['ignore', 2, 2] });
  }
  writeFileSync(STAMP_FILE, hash);
}
