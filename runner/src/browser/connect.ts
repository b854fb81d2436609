// A connection to one remote Playwright server, with a heartbeat that detects its loss.
import { setMaxListeners } from 'node:events';
import type { BrowserName } from '@witness/shared-schema';
import type { Browser } from 'playwright-core';
import { firstLineOf, messageOf } from '../support/errors.ts';
import type { Endpoint } from './endpoint.ts';
import { findBrowser } from './find.ts';
import type { BrowserOptions } from './launch.ts';
import { loopbackOptions } from './loopback.ts';
import { loadPlaywright } from './playwright.ts';

/** A cloud service may have to start a machine first. */
const CONNECT_TIMEOUT_MS = 60_000;
const HEARTBEAT_MS = 2000;
/** A lost network connection closes no socket, so a server that is silent for this long counts as gone. */
const SILENCE_MS = 20_000;
const NO_BROWSER = /Executable doesn't exist/i;
/** Through the tunnel, the server would look up other hosts for Chromium, past its resolver rules. */
const TUNNEL_LOOPBACK_ALONE = '--proxy-bypass-list=*;<-loopback>';

export interface Connection {
  browser: Browser;
  /** Aborts once the server or its browser is gone. */
  lost: AbortSignal;
  /** Asks the browser, and waits until it has answered or is lost. */
  isAlive(): Promise<boolean>;
  close(): Promise<void>;
}

async function connect(url: string, name: BrowserName, { headed, browserPath }: BrowserOptions): Promise<Browser> {
  const { args } = await loopbackOptions(name);
  const launch = { headless: !headed, executablePath: browserPath, args: args && [...args, TUNNEL_LOOPBACK_ALONE] };
  // A header holds only ASCII.
  const written = JSON.stringify(launch).replace(
    /[^ -~]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return loadPlaywright()[name].connect(url, {
    exposeNetwork: '<loopback>',
    headers: { 'x-playwright-launch-options': written },
    timeout: CONNECT_TIMEOUT_MS,
  });
}

/** A server without Playwright's own Chromium often has the system's, and where this machine has it. */
async function connectToAny(url: string, name: BrowserName, options: BrowserOptions): Promise<Browser> {
  try {
    return await connect(url, name, options);
  } catch (error) {
    if (name !== 'chromium' || options.browserPath || !NO_BROWSER.test(messageOf(error))) throw error;
    try {
      const { executablePath } = findBrowser(name, { full: options.headed });
      return await connect(url, name, { ...options, browserPath: executablePath });
    } catch {
      throw error;
    }
  }
}

function refusalOf(error: unknown, name: BrowserName, { scrub }: Endpoint): string {
  const message = messageOf(error);
  const [, server, client] = /server version: v([\d.]+)[^]*client version: v([\d.]+)/.exec(message) ?? [];
  if (server) return `it runs Playwright ${server}, and Witness needs ${client}.`;
  if (NO_BROWSER.test(message)) {
    return `it isn't installed. Run \`witness install ${name}\` there, or the server's own \`playwright-core install ${name}\`. Or start the server with --unsafe and pass --browser-path.`;
  }
  return scrub(firstLineOf(error)).replace(/[\s.]*$/, '.');
}

async function watched(browser: Browser): Promise<Connection> {
  const loss = new AbortController();
  const lost = loss.signal;
  setMaxListeners(0, lost);
  const gone = new Promise<false>((resolve) => lost.addEventListener('abort', () => resolve(false)));
  // A context without pages, which no app can keep from answering.
  const idle = browser.newContext();
  const heartbeat = setInterval(isAlive, HEARTBEAT_MS).unref();
  browser.once('disconnected', () => void close());

  async function close(): Promise<void> {
    clearInterval(heartbeat);
    loss.abort();
    await browser.close().catch(() => {});
  }

  async function isAlive(): Promise<boolean> {
    const silence = setTimeout(close, SILENCE_MS);
    const answer = idle.then((context) => context.cookies());
    await Promise.race([answer.catch(() => void close()), gone]);
    clearTimeout(silence);
    return !lost.aborted;
  }

  if (!(await isAlive())) throw new Error('its browser closed at once');
  return { browser, lost, isAlive, close };
}

/** Connects to a Playwright server, whose browser then reaches this machine's loopback through the connection. */
export async function openConnection(
  endpoint: Endpoint,
  name: BrowserName,
  options: BrowserOptions,
): Promise<Connection> {
  try {
    return await watched(await connectToAny(endpoint.url, name, options));
  } catch (error) {
    // Without the cause, which holds the URL.
    throw new Error(`${endpoint.label} can't run ${name}: ${refusalOf(error, name, endpoint)}`);
  }
}
