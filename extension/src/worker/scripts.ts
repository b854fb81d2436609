// Registers the recorder's content scripts for as long as a recording runs.
import { browser } from 'wxt/browser';

const SCRIPTS = [
  { id: 'witness-recorder', js: ['recorder.js'], world: 'ISOLATED' },
  { id: 'witness-hooks', js: ['hooks.js'], world: 'MAIN' },
] as const;

export const unregisterScripts = (): Promise<void> =>
  browser.scripting.unregisterContentScripts({ ids: SCRIPTS.map(({ id }) => id) }).catch(() => {});

/** Puts the recorder in each page that loads from now on, on the sites that the person has allowed. */
export async function registerScripts(): Promise<void> {
  const { origins = [] } = await browser.permissions.getAll();
  if (origins.length === 0) throw new Error('Witness is not allowed on this site. Allow it, then record again.');
  await unregisterScripts();
  await browser.scripting.registerContentScripts(
    SCRIPTS.map(({ js, ...script }) => ({
      ...script,
      js: [...js],
      matches: origins,
      allFrames: true,
      matchOriginAsFallback: true,
      runAt: 'document_start' as const,
      persistAcrossSessions: false,
    })),
  );
}
