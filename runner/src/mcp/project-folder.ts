// Finds the project's folder among the client's roots, since some clients start a server elsewhere.
import { fileURLToPath } from 'node:url';
import { join } from 'node:path';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { CONFIG_FILE } from '@witness/shared-schema';
import { messageOf } from '../support/errors.ts';
import { isTaken } from '../support/new-file.ts';
import { isInside } from '../support/paths.ts';

/** A client that offers roots answers at once. */
const ROOTS_TIMEOUT_MS = 5000;

/** `startedIn` stays if it is in a root. Otherwise it is the first root with a config, or else the first. */
export async function projectFolder(server: Server, startedIn: string): Promise<string> {
  if (!server.getClientCapabilities()?.roots) return startedIn;
  const { roots } = await server.listRoots(undefined, { timeout: ROOTS_TIMEOUT_MS }).catch((error: unknown) => {
    console.error(`The client did not list its roots: ${messageOf(error)}`);
    return { roots: [] };
  });
  const folders = roots.flatMap(({ uri }) => (uri.startsWith('file:') ? fileURLToPath(uri) : [])).filter(isTaken);
  if (folders.some((folder) => isInside(folder, startedIn))) return startedIn;
  return folders.find((folder) => isTaken(join(folder, CONFIG_FILE))) ?? folders[0] ?? startedIn;
}
