// `record --setup` and `--storage-state`: the signed-in state that a recording starts from.
import { tmpdir } from 'node:os';
import { dirname, relative, resolve } from 'node:path';
import { isRecord } from '@witness/shared-schema';
import { createBrowserPool } from '../browser/pool.ts';
import { signInWith } from '../replay/replay-spec.ts';
import { fileUnder } from '../spec/address.ts';
import { loadSetUp } from '../spec/load-spec.ts';
import type { SignedIn } from '../spec/signed-in.ts';
import { displayPath, withSlashes } from '../support/paths.ts';
import { decodeText, readBytes } from '../support/read-text.ts';
import type { RecordOptions } from './recorder.ts';

export interface SignInSource extends Pick<RecordOptions, 'browserPath' | 'ignoreHttpsErrors' | 'signal'> {
  cwd: string;
  setup?: string;
  storageState?: string;
}

async function readStateFile(name: string, cwd: string): Promise<SignedIn['storageState']> {
  const text = decodeText(readBytes(await fileUnder(cwd, name), name), name);
  try {
    const state: unknown = JSON.parse(text);
    if (isRecord(state) && [state.cookies, state.origins].some(Array.isArray)) return state as SignedIn['storageState'];
  } catch {
    // The parser's message would quote a part of the file.
  }
  throw new Error(`${name} is not a Playwright storage state. For a spec that signs in, use --setup.`);
}

/** `specFile` is where the recording of `url` goes. Undefined if the source names neither. */
export async function signInFirst(
  url: string,
  specFile: string,
  source: SignInSource,
): Promise<RecordOptions['signIn']> {
  const { cwd, setup, storageState, browserPath, ignoreHttpsErrors, signal } = source;
  if (storageState) {
    const settings = { storageState: displayPath(resolve(cwd, withSlashes(storageState)), cwd) };
    return { state: { storageState: await readStateFile(storageState, cwd) }, settings };
  }
  if (!setup) return undefined;
  const loaded = loadSetUp(setup, { cwd, url });
  if (loaded.file === specFile) throw new Error(`${loaded.name} can't be its own set-up. Name another --out.`);
  const pool = createBrowserPool({ browserPath });
  const options = { pool, cwd, outDir: tmpdir(), browser: 'chromium', ignoreHttpsErrors, signal } as const;
  const state = await signInWith(loaded, options).finally(() => pool.close());
  return { state, settings: { setup: withSlashes(relative(dirname(specFile), loaded.file)) } };
}
