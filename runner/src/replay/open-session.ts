// Sets up the server, browser context and first page of a replay.
import { writeOutput } from '../support/own-files.ts';
import { randomUUID } from 'node:crypto';
import { readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { BrowserName, Notice, Receipt, Spec } from '@witness/shared-schema';
import type { Browser, BrowserContext, BrowserContextOptions } from 'playwright-core';
import { deviceOptions } from '../browser/device.ts';
import { isStockFirefox } from '../browser/launch.ts';
import { accessTo } from '../spec/access.ts';
import { fileUnder, withoutCredentials } from '../spec/address.ts';
import { accessSecrets } from '../spec/known-secrets.ts';
import { usesTouch } from '../spec/gestures.ts';
import type { LoadedSpec } from '../spec/loaded-spec.ts';
import { allVariables } from '../spec/secrets.ts';
import { firstLineOf, NoVerdict } from '../support/errors.ts';
import { withinTime } from '../support/time-limit.ts';
import { isWrite } from './network/is-write.ts';
import type { ReplayOptions } from './options.ts';
import { agentScript } from './page-agent.ts';
import { startClock } from './page-time.ts';
import { Session } from './session.ts';
import { movedTo, restoreSessionStorage } from './sign-in/browser-state.ts';

/** A hung page can keep its context from closing; the browser takes it along in the end. */
const CLEAN_UP_TIMEOUT_MS = 5000;
const OPENING_TIMEOUT_MS = 60_000;
const TRACE_TIMEOUT_MS = 30_000;

/** What has been learnt and opened so far, which is kept when the rest fails. */
export interface Progress {
  browser: BrowserName;
  warnings: Notice[];
  receipt: Receipt;
  /** Run in reverse order. */
  cleanUps: (() => Promise<unknown>)[];
}

const turns = new Map<Browser | string, Promise<unknown>>();

/** Waits until the earlier replays that use the same browser, or the same reset command, have ended. */
async function takeTurn(shared: Browser | string, { cleanUps }: Progress): Promise<void> {
  const ahead = turns.get(shared);
  const own = new Promise<void>((done) =>
    cleanUps.push(async () => {
      if (turns.get(shared) === own) turns.delete(shared);
      done();
    }),
  );
  turns.set(shared, own);
  await ahead;
}

export async function resetFirst({ base }: Spec, options: ReplayOptions, progress: Progress): Promise<void> {
  if (!options.reset) return;
  await takeTurn(options.reset, progress);
  await (await import('./reset.ts')).resetApp(options.reset, base, options);
}

async function serve({ serve: folder, spa }: Spec, cwd: string, { cleanUps }: Progress): Promise<string | undefined> {
  if (folder === undefined) return undefined;
  const { serveFolder } = await import('../browser/static-server.ts');
  const server = await serveFolder(resolve(cwd, folder), { spa }).catch((error: unknown) => {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    const reason = isMissing
      ? `there is no such folder in ${cwd}. Build the app, or run from its folder.`
      : firstLineOf(error);
    throw new NoVerdict(`"serve" names ${folder}, but ${reason}`);
  });
  cleanUps.push(server.close);
  return server.url;
}

async function contextOptionsOf(
  loaded: LoadedSpec,
  options: ReplayOptions,
  browser: BrowserName,
): Promise<BrowserContextOptions> {
  const { cwd, ignoreHttpsErrors, viewport = loaded.spec.viewport } = options;
  const { colorScheme, locale, timezone, storageState, base, steps } = loaded.spec;
  const state = storageState && (await fileUnder(cwd, storageState));
  const addresses = [base ?? [], ...steps.map((step) => (step.action === 'goto' && step.url) || [])].flat();
  return {
    viewport,
    colorScheme,
    locale,
    timezoneId: timezone,
    deviceScaleFactor: options.hooks?.pixelRatio,
    storageState: state,
    ...accessTo(addresses, loaded.variables ?? allVariables({ cwd }), ignoreHttpsErrors),
    // A person's browser lets a Copy button work, and asks about pasting. The others know no such permission.
    permissions: browser === 'chromium' ? ['clipboard-read', 'clipboard-write'] : undefined,
  };
}

async function saveTrace(context: BrowserContext, file: string): Promise<void> {
  const path = join(tmpdir(), `witness-trace-${randomUUID()}.zip`);
  try {
    await context.tracing.stop({ path });
    writeOutput(file, await readFile(path));
  } finally {
    await rm(path, { force: true });
  }
}

async function startTrace(session: Session, { cleanUps }: Progress): Promise<void> {
  const { context, loaded, options } = session.setup;
  if (Object.keys(loaded.secrets).length + accessSecrets(loaded, options.cwd).length > 0) {
    return session.warn('No trace was kept: it would hold the secrets that this spec types or signs in with.');
  }
  await context.tracing.start({ screenshots: true, snapshots: true, title: loaded.name });
  cleanUps.push(async () => {
    const saving = saveTrace(context, join(options.outDir, 'trace.zip')).catch((error: unknown) =>
      session.warn(`The trace could not be written: ${firstLineOf(error)}`),
    );
    await withinTime(session.ending ? CLEAN_UP_TIMEOUT_MS : TRACE_TIMEOUT_MS, saving);
  });
}

/** Serves the app if need be, and opens a fresh context with one blank page. */
export async function openSession(loaded: LoadedSpec, options: ReplayOptions, progress: Progress): Promise<Session> {
  const { spec } = loaded;
  const { browser: name, warnings, receipt, cleanUps } = progress;
  const network =
    options.offline || options.saveNetwork
      ? (await import('./saved-network/network-mode.ts')).networkModeOf(loaded, options, name)
      : undefined;
  const saved = network?.saved;
  const base =
    (await serve(spec, options.cwd, progress)) ??
    (spec.base?.includes('@') ? withoutCredentials(spec.base) : spec.base);
  if (base) receipt.url = base;
  const contextOptions = await contextOptionsOf(loaded, options, name);
  Object.assign(contextOptions, deviceOptions(spec), usesTouch(spec.steps) && { hasTouch: true });
  const given = spec.setup ? loaded.signIns?.get(spec.setup) : undefined;
  if (spec.setup && !given)
    throw new NoVerdict(`The set-up ${spec.setup} was not loaded. Load the spec from its file.`);
  const signedIn = given && movedTo(given, base);
  if (signedIn) contextOptions.storageState = signedIn.storageState;
  contextOptions.timezoneId ??= saved?.timezone;
  if (name === 'firefox' && contextOptions.isMobile)
    throw new NoVerdict(`Firefox can't emulate the ${spec.device}. Use Chromium.`);
  const first = await options.pool.get(name);
  // A stock Firefox's windows share one keyboard focus, so specs side by side would take each other's keys.
  if (isStockFirefox(first)) await takeTurn(first, progress);
  const open = async (): Promise<{ browser: Browser; context: BrowserContext }> => {
    const browser = await options.pool.get(name);
    receipt.browserVersion = browser.version();
    options.signal?.throwIfAborted();
    // Hooks count on seeing the first page open.
    const ready = options.hooks ? undefined : options.pool.newContext?.(browser, contextOptions);
    return {
      browser,
      context: await (options.openContext?.(contextOptions) ?? ready ?? browser.newContext(contextOptions)),
    };
  };
  // A dying browser closes its contexts a moment before the pool hears of it, so the next spec can still be given it.
  const { browser, context } = await open().catch((error: unknown) => {
    if (firstLineOf(error).includes('has been closed')) return open();
    throw error;
  });
  // A page that is still open could write after the next reset, or keep a stock Firefox's keyboard.
  const closesLater = options.pool.closesLater && !options.hooks && !options.reset && name === 'chromium';
  const close = (): Promise<unknown> => withinTime(CLEAN_UP_TIMEOUT_MS, context.close()).catch(() => {});
  if (!options.openContext) cleanUps.push(closesLater ? async () => void close() : close);
  const session = new Session({
    loaded,
    options,
    context,
    browser: name,
    isStockFirefox: isStockFirefox(browser),
    base,
    warnings,
    network,
  });
  const onDeath = (): void =>
    session.end(new NoVerdict('The browser closed or was killed while the spec ran. Run it again.'));
  const onAbort = (): void => session.end(new NoVerdict('Interrupted.'));
  context.on('close', onDeath);
  options.signal?.addEventListener('abort', onAbort);
  cleanUps.push(async () => options.signal?.removeEventListener('abort', onAbort));
  if (options.signal?.aborted) onAbort();

  if (session.setup.isStockFirefox && spec.colorScheme === 'dark') {
    throw new NoVerdict(`This Firefox can't show a dark "colorScheme". Use Chromium, or Playwright's own Firefox.`);
  }
  context.on('request', (request) => {
    if (!options.onWrite || saved || !session.gestures.some(({ isInput }) => isInput)) return;
    const [method, url] = [request.method(), request.url()];
    if (isWrite({ method, url, body: request.postData() ?? '' }))
      options.onWrite(session.redact(`${method} ${new URL(url).pathname}`));
  });
  const clock = spec.clock ?? (saved && { time: saved.savedAt });
  if (clock || spec.steps.some(({ action }) => action === 'clock')) await startClock(context, clock);
  await network?.attach(session);
  await context.addInitScript(agentScript());
  if (options.trace) await startTrace(session, progress);
  await options.hooks?.onContext?.(context, { base });
  if (session.tabs.count === 0) await session.guard(context.newPage(), OPENING_TIMEOUT_MS);
  if (signedIn) await session.guard(restoreSessionStorage(session.tabs.at(0)!, signedIn));
  return session;
}
