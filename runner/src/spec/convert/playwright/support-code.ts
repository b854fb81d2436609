// The helper functions that an exported Playwright test may include.
import { CLAIM_SUPPORT } from './claim-support.ts';
import { TIME_SUPPORT } from './time-support.ts';
import { TRAFFIC_SUPPORT } from './traffic-support.ts';
import { VARIABLE_SUPPORT } from './variable-support.ts';
import { TIMERS_DUE_SOON_MS } from '../../timeouts.ts';

/**
 * What an exported file defines for itself, each only when a step needs it. Type annotations stand in «», and are left
 * out of a JavaScript file.
 */
const SUPPORT = {
  ...TRAFFIC_SUPPORT,
  ...CLAIM_SUPPORT,
  ...TIME_SUPPORT,
  ...VARIABLE_SUPPORT,

  asSeen: `// Only text that is drawn, in whatever case a text-transform gives it.
const asSeen = { useInnerText: true, ignoreCase: true };`,

  shownText: `/** The text that a person could see. Unlike innerText, it follows slots and leaves out what is faded or cut off. */
const shownText = (locator«: Locator») =>
  locator.evaluate((root«: Element») => {
    const wholePage = [-scrollX, -scrollY, Infinity, Infinity];
    const read = (element«: Element», outer«: number[]»)«: string» => {
      const style = getComputedStyle(element);
      const box = element.getBoundingClientRect();
      const isBoxless = style.display === 'contents';
      if (!isBoxless && (!element.checkVisibility({ opacityProperty: true }) || /^rect\\([01]px, [01]px/.test(style.clip))) return '';
      let [left, top, right, bottom] = /absolute|fixed/.test(style.position) ? wholePage : outer;
      if (/^(hidden|clip)$/.test(style.overflow) && !isBoxless && !element.matches('html, body')) {
        [left, top, right, bottom] = [Math.max(left, box.left), Math.max(top, box.top), Math.min(right, box.right), Math.min(bottom, box.bottom)];
      } else if (/auto|scroll/.test(style.overflow)) [left, top, right, bottom] = [-Infinity, -Infinity, Infinity, Infinity];
      const isInView = box.right >= left && box.left < right && box.bottom >= top && box.top < bottom;
      const isSeen = style.visibility === 'visible' && right - left > 1 && bottom - top > 1 && (isBoxless || isInView);
      const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
      let parts = [...(slotted.length > 0 ? slotted : (element.shadowRoot ?? element).childNodes)].map((node) =>
        node instanceof Element ? read(node, [left, top, right, bottom]) : node instanceof Text && isSeen ? node.data : '',
      );
      if (element instanceof HTMLSelectElement) parts = isSeen ? [...element.options].map(({ label }) => ' ' + label + ' ') : [];
      else if (element.matches('textarea, canvas, iframe')) parts = [];
      else if (isSeen && element.matches('input[type=submit], input[type=button]')) parts = [element.getAttribute('value') ?? ''];
      const gap = /^(inline|contents)/.test(style.display) && !element.matches('br, text') ? '' : ' ';
      return gap + parts.join('') + gap;
    };
    return read(root, wholePage).replace(/[\\u200b\\u00ad]/g, '').replace(/\\s+/g, ' ').trim();
  });`,

  styleOf: `const styleOf = (locator«: Locator», prop«: string», pseudo«?: string») =>
  locator.evaluate((element, asked) => getComputedStyle(element, asked.pseudo).getPropertyValue(asked.prop), { prop, pseudo });`,

  pixelsApart: String.raw`/** The largest difference between the lengths of two CSS values that are otherwise the same. */
function pixelsApart(found«: string», expected«: string») {
  const length = /(-?[\d.]+)px/g;
  const [one = '', other = ''] = [found, expected].map((value) => value.replace(/^(matrix\(.*, )(\S+), (\S+)\)$/, '$1$2px, $3px)'));
  if (one.replace(length, '') !== other.replace(length, '')) return Infinity;
  const lengths = other.match(length) ?? [];
  return Math.max(0, ...(one.match(length) ?? []).map((each, at) => Math.abs(parseFloat(each) - parseFloat(lengths[at] ?? ''))));
}`,

  secret: `function secret(name«: string») {
  const value = process.env[name];
  if (value === undefined) throw new Error(\`The secret \${name} is not set.\`);
  return value;
}`,

  serveFolder: `/** Serves a folder on a free port while the test runs. */
async function serveFolder(folder«: string», use«: (url: string) => Promise<void>», { spa = false } = {}) {
  const types«: Record<string, string>» = {
    '.html': 'text/html; charset=utf-8',
    '.css': 'text/css; charset=utf-8',
    '.js': 'text/javascript; charset=utf-8',
    '.mjs': 'text/javascript; charset=utf-8',
    '.json': 'application/json',
    '.svg': 'image/svg+xml',
    '.wasm': 'application/wasm',
  };
  const server = createServer((request, response) => {
    if (request.method !== 'GET' && request.method !== 'HEAD') return void response.writeHead(405).end();
    const asked = join(folder, join('/', unescape(request.url?.split('?')[0] ?? '')));
    const files = [asked, join(asked, 'index.html'), ...(spa ? [join(folder, 'index.html')] : [])];
    const file = files.find((path) => existsSync(path) && statSync(path).isFile());
    if (!file) return void response.writeHead(404).end('Not found');
    response.writeHead(200, { 'content-type': types[extname(file)] ?? 'text/plain' }).end(readFileSync(file));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  await use('http://127.0.0.1:' + (server.address()« as { port: number }»).port);
  server.close().closeAllConnections();
}`,

  collectPageErrors: `function collectPageErrors(context«: BrowserContext») {
  const errors«: string[]» = [];
  context.on('weberror', (thrown) => errors.push(String(thrown.error())));
  return errors;
}`,

  collectConsoleErrors: `function collectConsoleErrors(context«: BrowserContext») {
  const errors«: string[]» = [];
  context.on('console', (message) => {
    const { url } = message.location();
    if (message.type() === 'error' && !url.endsWith('/favicon.ico')) errors.push(message.text().replace(/\\n +at .*/g, '').trim() + ' ' + url);
  });
  return errors;
}`,

  collectNetworkErrors: `function collectNetworkErrors(context«: BrowserContext») {
  const errors«: string[]» = [];
  context.on('response', (response) => {
    if (response.status() >= 400 && !response.url().endsWith('/favicon.ico')) errors.push([response.request().method(), response.url(), response.status()].join(' '));
  });
  context.on('requestfailed', (request) => {
    if (!/abort|cancel/i.test(request.failure()?.errorText ?? '')) errors.push([request.method(), request.url(), 'failed'].join(' '));
  });
  return errors;
}`,

  followWork: `/** Gives the function that waits for open requests, and for timers that are due soon, before what must not happen. */
async function followWork(context«: BrowserContext») {
  const open = new Set«<unknown>»();
  context.on('request', (request) => /^(fetch|xhr)$/.test(request.resourceType()) && open.add(request));
  context.on('response', (response) => open.delete(response.request()));
  context.on('requestfailed', (request) => open.delete(request));
  await context.addInitScript(() => {
    const start = window.setTimeout.bind(window);
    let dueAt«: number[]» = [];
    Object.assign(window, {
      setTimeout(handler«: TimerHandler», ms = 0, ...rest«: unknown[]») {
        dueAt.push(performance.now() + Number(ms));
        return start(handler, ms, ...rest);
      },
      timersDueSoon() {
        const now = performance.now();
        dueAt = dueAt.filter((at) => at > now);
        const last = dueAt.reduce((latest, at) => (at - now <= ${TIMERS_DUE_SOON_MS} ? Math.max(latest, at) : latest), now);
        return new Promise((done) => start(done, Math.ceil(last - now) + 1));
      },
    });
  });
  return async () => {
    // Twice, since a timer may make a request and an answer may set a timer.
    for (let round = 0; round < 2; round++) {
      // A long poll is never answered and a page may be left, and neither is a failure.
      await expect.poll(() => open.size).toBe(0).catch(() => open.clear());
      await Promise.allSettled(context.pages().map((page) => page.evaluate('timersDueSoon()')));
    }
  };
}`,

  answerDialogs: `/** A dialog blocks the gesture that opens it, so its answer is lined up first. Gives the messages as they come. */
function answerDialogs(page«: Page», answers«: (boolean | string)[]») {
  const messages«: string[]» = [];
  page.on('dialog', function answer(dialog) {
    const reply = answers[messages.push(dialog.message()) - 1];
    if (messages.length === answers.length) page.off('dialog', answer);
    return reply === false ? dialog.dismiss() : dialog.accept(typeof reply === 'string' ? reply : dialog.defaultValue());
  });
  return messages;
}`,

  upload: `/** To a file input, or to the chooser that a click on the element opens. */
async function upload(locator«: Locator», files«: Parameters<Locator['setInputFiles']>[0]») {
  if (await locator.evaluate((element) => element.matches('input[type=file]'))) return locator.setInputFiles(files);
  const [chooser] = await Promise.all([locator.page().waitForEvent('filechooser'), locator.click()]);
  await chooser.setFiles(files);
}`,

  typeKeys: `/** Playwright sends no key events for a character that a US keyboard lacks. Chromium can be told to. */
async function typeKeys(target«: Locator | Page», text«: string») {
  const page = 'keyboard' in target ? target : target.page();
  if (!('keyboard' in target)) await target.focus();
  const isChromium = page.context().browser()?.browserType().name() === 'chromium';
  const session = isChromium ? await page.context().newCDPSession(page) : undefined;
  for (const key of text) {
    if (session && key.length === 1 && key > '~') {
      await session.send('Input.dispatchKeyEvent', { type: 'keyDown', key, text: key });
      await session.send('Input.dispatchKeyEvent', { type: 'keyUp', key });
    } else await page.keyboard.type(key);
  }
  await session?.detach();
}`,

  paste: `async function paste(locator«: Locator», text«: string», html = '') {
  const isLeftToBrowser = await locator.evaluate((element«: HTMLElement», content) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', content.text);
    if (content.html) clipboardData.setData('text/html', content.html);
    element.focus();
    return element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true }));
  }, { text, html });
  if (isLeftToBrowser) await locator.page().keyboard.insertText(text);
}`,

  selectText: `const selectText = (locator«: Locator», start«: number», end«: number») =>
  locator.evaluate((element«: HTMLInputElement», range) => {
    element.focus();
    if (element.setSelectionRange) return element.setSelectionRange(Math.min(...range), Math.max(...range));
    const [from, to] = range.map((offset) => {
      const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      let node = texts.nextNode()« as Text»;
      for (; offset > node.length; node = texts.nextNode()« as Text») offset -= node.length;
      return { node, offset };
    });
    getSelection()?.setBaseAndExtent(from.node, from.offset, to.node, to.offset);
  }, [start, end]);`,

  drag: `/** In small moves with a frame between them, which drag libraries need. Points of the path count from the start. */
async function drag(from«: Locator», to«: Locator», { position, toPosition, path = [] }«: { position?: Point; toPosition?: Point; path?: Point[] }» = {}) {
  const page = from.page();
  const pointOn = async (locator«: Locator», at«?: Point») => {
    const box = (await locator.boundingBox())«!»;
    return { x: box.x + (at?.x ?? box.width / 2), y: box.y + (at?.y ?? box.height / 2) };
  };
  await from.hover({ position });
  const [start, end] = [await pointOn(from, position), await pointOn(to, toPosition)];
  await page.mouse.down();
  let last = start;
  for (const goal of [...path.map(({ x, y }) => ({ x: start.x + x, y: start.y + y })), end, end]) {
    for (let tenth = 1; tenth <= 10; tenth++) {
      await page.mouse.move(last.x + ((goal.x - last.x) * tenth) / 10, last.y + ((goal.y - last.y) * tenth) / 10);
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    last = goal;
  }
  await page.mouse.up();
}«

type Point = { x: number; y: number };»`,
};

export const SERVER_IMPORTS = [
  `import { once } from 'node:events';`,
  `import { existsSync, readFileSync, statSync } from 'node:fs';`,
  `import { createServer } from 'node:http';`,
  `import { extname, join } from 'node:path';`,
  `import { unescape } from 'node:querystring';`,
];

export type SupportName = keyof typeof SUPPORT;

export const supportCode = (name: SupportName, isTypeScript: boolean): string =>
  SUPPORT[name].replace(/«([^»]*)»/g, isTypeScript ? '$1' : '');
