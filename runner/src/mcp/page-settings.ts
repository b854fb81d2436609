// Reads the arguments by which every tool that opens a page is signed in and gets its screen.
import { resolve } from 'node:path';
import { DEFAULT_VIEWPORT, VIEWPORT_SIZE } from '@witness/shared-schema';
import { deviceOptions } from '../browser/device.ts';
import { fileUnder } from '../spec/address.ts';
import type { PageSettings } from '../spec/load-spec.ts';
import { parseViewport } from '../spec/viewport.ts';
import { displayPath } from '../support/paths.ts';
import { decodeText, readBytes } from '../support/read-text.ts';

async function signInFrom(name: string, cwd: string): Promise<PageSettings> {
  const isSpec = /"steps"\s*:\s*\[/.test(decodeText(readBytes(await fileUnder(cwd, name), name), name));
  const path = displayPath(resolve(cwd, name), cwd);
  return { setup: isSpec ? path : undefined, storageState: isSpec ? undefined : path };
}

function screenFrom(written: string): PageSettings {
  if (VIEWPORT_SIZE.test(written)) return { device: undefined, viewport: parseViewport(written) };
  // It throws for a name that is no device's.
  deviceOptions({ device: written });
  return { device: written, viewport: DEFAULT_VIEWPORT };
}

export async function pageSettingsOf(
  given: { signIn?: string; viewport?: string },
  cwd: string,
): Promise<PageSettings> {
  return {
    ...(given.signIn && (await signInFrom(given.signIn, cwd))),
    ...(given.viewport && screenFrom(given.viewport)),
  };
}
