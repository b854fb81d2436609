// Writes the library's type declarations.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, posix } from 'node:path';

const TYPES = 'dist/types';
/** The specifier of an import, an export or an import type. */
const SPECIFIER = /((?:\bfrom|\bimport)\s*\(?\s*)(["'])([^"'\s]+)\2/g;

/** Where a specifier's declarations are, from the project's root and without an extension. */
function moduleOf(specifier: string, importer: string): string | undefined {
  const bare = (path: string): string => path.replace(/\.(tsx?|js)$/, '');
  if (specifier.startsWith('.')) return bare(posix.join(posix.dirname(importer), specifier));
  if (specifier === 'zod' || specifier.startsWith('zod/')) return `node_modules/${specifier}/index`;
  const [, workspace, subpath = ''] = /^@witness\/([^/]+)(\/.*)?$/.exec(specifier) ?? [];
  if (!workspace) return undefined;
  return bare(
    posix.join(workspace, JSON.parse(readFileSync(`${workspace}/package.json`, 'utf8')).exports[`.${subpath}`]),
  );
}

/** npm packs nothing under a `node_modules`. */
const targetOf = (module: string): string => posix.join(TYPES, module.replace(/^node_modules\//, 'vendor/'));

/**
 * Writes the library's types so that they need neither the workspaces nor zod, which users don't install:
 * every declaration that index.ts reaches is copied, with its imports made relative.
 */
export function buildDeclarations(): void {
  const emitted = mkdtempSync(join(tmpdir(), 'witness-types-'));
  try {
    const tsc = ['node_modules/typescript/bin/tsc', '-p', 'runner/tsconfig.types.json', '--outDir', emitted];
    execFileSync(process.execPath, tsc, { stdio: ['ignore', 2, 2] });
    rmSync(TYPES, { recursive: true, force: true });
    const reached = new Set(['runner/src/index']);
    const sourceOf = (module: string): string | undefined =>
      [join(emitted, `${module}.d.ts`), `${module}.d.ts`].find((file) => existsSync(file));
    for (const module of reached) {
      const target = targetOf(module);
      const text = readFileSync(sourceOf(module) ?? module, 'utf8').replace(
        SPECIFIER,
        (all, lead, quote, specifier) => {
          const imported = moduleOf(specifier, module);
          if (!imported || !sourceOf(imported)) {
            if (specifier.startsWith('@witness/')) throw new Error(`Add ${specifier} to runner/tsconfig.types.json.`);
            return all;
          }
          reached.add(imported);
          return `${lead}${quote}./${posix.relative(posix.dirname(target), targetOf(imported))}.js${quote}`;
        },
      );
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(`${target}.d.ts`, text);
    }
  } finally {
    rmSync(emitted, { recursive: true, force: true });
  }
}
