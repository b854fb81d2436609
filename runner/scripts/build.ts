import { existsSync, readdirSync } from 'node:fs';
import { execFileSync } from 'node:child_process';
import { build, type BuildOptions } from 'esbuild';

const entriesIn = (folder: string): string[] =>
  existsSync(folder) ? readdirSync(folder).map((name) => `${folder}/${name}`) : [];

const unwritten = ['../replay/replay-spec.ts', '../browser/pool.ts'].filter(
  (path) => !existsSync(`runner/src/suite/${path}`),
);

const forNode: BuildOptions = {
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  external: ['playwright-core', ...unwritten],
  banner: {
    js: `import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);`,
  },
  mainFields: ['module', 'main'],
};

/** Each page bundle is a script that leaves its exports in a variable `bundle`; the runner wraps it in a function. */
await build({
  entryPoints: entriesIn('extension/src/page/bundles'),
  outdir: 'dist/page',
  bundle: true,
  minify: true,
  format: 'iife',
  globalName: 'bundle',
});

if (existsSync('report-ui/scripts/build.ts')) await import(`${process.cwd()}/report-ui/scripts/build.ts`);

await build({ ...forNode, entryPoints: entriesIn('runner/src/bin'), outdir: 'dist/bin', splitting: true });

if (existsSync('extension/wxt.config.ts') && !process.argv.includes('--no-extension')) {
  execFileSync(process.execPath, ['node_modules/wxt/bin/wxt.mjs', 'build', 'extension'], { stdio: ['ignore', 2, 2] });
}
