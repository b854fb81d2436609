// Exports a spec as a Playwright Test file.
import { resolve } from 'node:path';
import { formatNotice } from '@witness/shared-schema';
import { hideInAddress, Variables } from '@witness/shared-schema/secrets';
import { displayPath } from '../../support/paths.ts';
import { loadConfig, withProjectSettings } from '../config.ts';
import { expandSpec } from '../expand-spec.ts';
import { firstGoto, normaliseUrl, retargetSpec } from '../target.ts';
import { writeTest, type WrittenTest } from './playwright/write-test.ts';

export interface ExportOptions {
  /** The working folder. Default: the process's. */
  cwd?: string;
  /** Replaces the spec's `serve` and `base`. */
  url?: string;
  /** Default: TypeScript. */
  language?: 'typescript' | 'javascript';
}

export type ExportedSpec = WrittenTest;

/** A spec file as the text of a Playwright Test file. It needs no browser, app or secret. Throws if the spec is invalid. */
export function exportSpec(path: string, options: ExportOptions = {}): ExportedSpec {
  const cwd = resolve(options.cwd ?? '.');
  const file = resolve(cwd, path);
  const config = loadConfig(cwd);
  const { spec: written, errors, places } = expandSpec(file, cwd, config?.origins);
  if (!written) throw new Error(errors.map(formatNotice).join('\n'));
  const url = options.url === undefined ? undefined : hideInAddress(normaliseUrl(options.url), new Variables().name);
  const spec = retargetSpec(withProjectSettings(written, config), url);
  if (!spec.serve && !URL.canParse(spec.base ?? firstGoto(spec)?.url ?? '')) {
    throw new Error(`The spec doesn't say where the app is. Add "base" or "serve", or pass --url.`);
  }
  return writeTest(spec, { name: displayPath(file, cwd), places, isTypeScript: options.language !== 'javascript' });
}
