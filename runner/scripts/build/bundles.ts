// Bundles the page code, the commands and the library.
import { readdirSync, rmSync } from 'node:fs';
import { build, type BuildOptions, type Plugin } from 'esbuild';

const entriesIn = (folder: string): string[] =>
  readdirSync(folder).flatMap((name) => (/(?<!\.test)\.ts$/.test(name) ? `${folder}/${name}` : []));

/** Each is a script that leaves its exports in a variable `bundle`; the runner wraps it in a function. */
export async function buildPageBundles(): Promise<string[]> {
  rmSync('dist/page', { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints: [
      'extension/src/page/agent/agent.ts',
      'extension/src/page/selectors/engines.ts',
      ...entriesIn('extension/src/page/agent/modules'),
    ],
    entryNames: '[name]',
    outdir: 'dist/page',
    bundle: true,
    minify: true,
    format: 'iife',
    globalName: 'bundle',
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}

/** yargs lays out help with two packages whose Unicode tables slow every start. They now load at their first call. */
const lazyHelpLayout: Plugin = {
  name: 'lazy-help-layout',
  setup(bundler) {
    bundler.onResolve({ filter: /^(cliui|string-width)$/ }, ({ path, importer, resolveDir }) =>
      /node_modules[\\/]yargs[\\/]/.test(importer) ? { path, namespace: 'lazy', pluginData: resolveDir } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, ({ path, pluginData }) => ({
      contents: `export default (...args) => require('${path}').default(...args);`,
      resolveDir: pluginData,
    }));
  },
};

const FOR_NODE: BuildOptions = {
  bundle: true,
  // Less to scan at every start. Names are kept, so that a stack trace still reads.
  minifyWhitespace: true,
  lineLimit: 200,
  platform: 'node',
  target: 'node20',
  external: ['playwright-core'],
  mainFields: ['module', 'main'],
};

/** The executables, the command line that they start, and the library, with all but playwright-core inlined. Gives the files that went in. */
export async function buildForNode(): Promise<string[]> {
  for (const folder of ['dist/bin', 'dist/chunks']) rmSync(folder, { recursive: true, force: true });
  const modules: BuildOptions = {
    outdir: 'dist',
    outbase: 'runner/src',
    format: 'esm',
    // Inlined CommonJS packages require Node's own modules.
    banner: {
      js: `import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);`,
    },
  };
  const action = 'runner/src/bin/github-action.ts';
  const parts: BuildOptions[] = [
    { ...modules, entryPoints: entriesIn('runner/src/bin').filter((entry) => entry !== action) },
    { ...modules, entryPoints: [action, 'runner/src/index.ts'], splitting: true, chunkNames: 'chunks/[name]-[hash]' },
    {
      entryPoints: ['runner/src/cli/main.ts'],
      outfile: 'dist/command.cjs',
      format: 'cjs',
      // A cached script can't import.
      supported: { 'dynamic-import': false },
      define: { 'import.meta.url': '__url' },
      banner: { js: `'use strict'; const __url = require('node:url').pathToFileURL(__filename).href;` },
      plugins: [lazyHelpLayout],
    },
  ];
  const built = await Promise.all(parts.map((part) => build({ ...FOR_NODE, ...part, metafile: true })));
  return built.flatMap(({ metafile }) => Object.keys(metafile.inputs));
}
