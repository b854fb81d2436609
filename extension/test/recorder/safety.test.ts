import { expect, test } from 'vitest';
import { expectPass, recordingBrowser } from './recording-browser.ts';

const record = recordingBrowser();

const PASSWORD = 'tulip & Orbit/91';

test('secrets reach neither the spec nor the disk, though the page repeats them and puts them in the URL', async () => {
  let stored = '';
  const recorded = await record({
    page: `<form action="done.html"><input name="pw" id="p" type="password" aria-label="Password" oninput="out.textContent = 'You typed ' + value">
      <button type="button" onclick="p.type = 'text'; textContent = 'Hide'">Show</button><input name="card" autocomplete="cc-number" aria-label="Card"><button>Pay</button></form><p id="out"></p>`,
    routes: {
      '/done.html': `<h1 id="h"></h1><script>const q = new URLSearchParams(location.search); h.textContent = 'Paid with ' + q.get('card').replace(/(....)(?=.)/g, '$1 '); console.error('bad ' + q.get('pw'))</script>`,
    },
    async journey(page, { context, written }) {
      await page.getByText('Show').click();
      await page.getByLabel('Password').pressSequentially(PASSWORD);
      await written('You typed *');
      await page.getByLabel('Card').pressSequentially('4000123456789010');
      await page.getByText('Pay').click();
      await written('Paid with');
      stored = await context.serviceWorkers()[0]!.evaluate('chrome.storage.local.get().then(JSON.stringify)');
    },
  });
  expect(stored).toContain('WITNESS_CARD');
  expect(stored + recorded.spec).not.toMatch(/tul|Orbit|4000 ?1234|9010"/);
  expect(recorded.secrets).toEqual(['WITNESS_PASSWORD', 'WITNESS_CARD']);
  await expectPass(recorded, { secrets: { WITNESS_PASSWORD: 'other', WITNESS_CARD: '4242424242424242' } });
});

test('tokens are kept out by name and by shape, and secrets stay known after the worker is stopped', async () => {
  const [token, key, link] = ['daisy-Comet-77', 'sk_test_FAKEabcdefghijKLMNOP', 'Zx81kQp0Lm93aBcD'];
  const signIn = `<form onsubmit="event.preventDefault(); sessionStorage.typed = p.value; out.textContent = 'In as ' + u.value">
    <input id="u" aria-label="Benutzer"><input id="p" type="password" aria-label="Kennwort"><button>Go</button></form><p id="out"></p>`;
  const recorded = await record({
    page: `${signIn}<input name="api_token" aria-label="Access"><input aria-label="Note">`,
    routes: {
      '/next.html': `<h1 id="h"></h1>${signIn}<script>h.textContent = 'Basic ' + btoa('kim:' + sessionStorage.typed); console.error('Refused ' + sessionStorage.typed)</script>`,
    },
    async journey(page, { context, url, written }) {
      async function signInAs(account: string, password: string) {
        await page.getByLabel('Benutzer').fill(account);
        await page.getByLabel('Kennwort').fill(password);
        await page.getByText('Go').click();
        await written(`In as ${account}`);
      }
      await page.getByLabel('Access').pressSequentially(token);
      await page.getByLabel('Note').pressSequentially(key);
      await signInAs('kim', PASSWORD);
      const cdp = await context.newCDPSession(page);
      await cdp.send('ServiceWorker.enable');
      await cdp.send('ServiceWorker.stopAllWorkers');
      await page.goto(`${url}/next.html?token=${link}`);
      await signInAs('lee@example.com', 'otter-Prism-63');
      await page.getByLabel('Benutzer').fill('kim');
      await page.getByLabel('Kennwort').fill(PASSWORD);
    },
  });
  expect(recorded.spec).not.toMatch(
    new RegExp(`tul|Orbit|daisy|sk_test|otter|${link}|${btoa(`kim:${PASSWORD}`).slice(8, 16)}`),
  );
  const secrets = {
    WITNESS_TOKEN: token,
    WITNESS_SECRET: key,
    WITNESS_PASSWORD_KIM: PASSWORD,
    WITNESS_TOKEN_2: link,
    WITNESS_PASSWORD_LEE_EXAMPLE: 'otter-Prism-63',
  };
  expect(recorded.secrets).toEqual(Object.keys(secrets));
  await expectPass(recorded, { secrets });
});

const COUNTER = `<button onclick="out.textContent = 'Count ' + (sessionStorage.n = Number(sessionStorage.n ?? 0) + 1)">Add</button><p id="out">-</p>`;

test('a recording outlives its worker, a reload and its tab', async () => {
  const recorded = await record({
    page: COUNTER,
    async journey(page, { context, written }) {
      await page.getByText('Add').click();
      await written('Count 1');
      const cdp = await context.newCDPSession(page);
      await cdp.send('ServiceWorker.enable');
      await cdp.send('ServiceWorker.stopAllWorkers');
      await page.getByText('Add').click();
      await written('Count 2');
      await page.reload();
      await page.getByText('Add').click();
      await written('Count 3');
      await context.newPage();
      await page.close();
      await written('"isRecording":false');
    },
  });
  expect(recorded.wordings).toEqual([
    'Click the Add button',
    'Click the Add button',
    'Reload the page',
    'Click the Add button',
  ]);
  await expectPass(recorded);
});

test('a page can neither forge steps nor see that it is recorded, under a strict policy', async () => {
  const fingerprint = `JSON.stringify([Object.getOwnPropertyNames(window).filter((name) => !name.startsWith('__p')), document.documentElement.outerHTML,
    [setTimeout, fetch, confirm].map((each) => [each.name, each.length, /native code/.test(each)]), window.heard])`;
  const recorded = await record({
    page: '<script src="app.js"></script><button>Go</button><input aria-label="Name">',
    headers: { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" },
    routes: {
      '/app.js': `var heard = []; for (const type of ['message', 'recorder', 'hooks', 'witness:channel:hooks']) addEventListener(type, () => heard.push(type), true)`,
    },
    async journey(page, { context, url }) {
      await page.evaluate(() => {
        const line = document.createElement('p');
        dispatchEvent(new FocusEvent('witness:channel:recorder', { relatedTarget: line }));
        for (const target of [line, window, document]) {
          target.dispatchEvent(
            new CustomEvent('recorder', {
              detail: { type: 'dialog', kind: 'confirm', message: 'Forged', result: true },
            }),
          );
        }
        for (const type of ['pointerdown', 'pointerup', 'click'])
          document.querySelector('button')!.dispatchEvent(new PointerEvent(type, { bubbles: true, isPrimary: true }));
        for (const type of ['keydown', 'input'])
          document.querySelector('input')!.dispatchEvent(new KeyboardEvent(type, { bubbles: true, key: 'x' }));
      });
      await page.reload();
      const plain = await (await context.browser()!.newContext()).newPage();
      await plain.goto(`${url}/index.html`);
      const [seen, unseen] = await Promise.all(
        [page, plain].map(async (each) => JSON.parse(await each.evaluate(fingerprint))),
      );
      expect(seen.slice(1)).toEqual(unseen.slice(1));
      expect(seen[0].filter((name: string) => !unseen[0].includes(name))).toEqual([]);
      await plain.context().close();
    },
  });
  expect(recorded.wordings).toEqual(['Reload the page']);
  expect(recorded.warnings).toBe('');
});

test('once recording has stopped, nothing is left in the page and nothing is put in the next', async () => {
  let after = async () => {};
  await record({
    page: '<script>var hooked = setTimeout</script>',
    async journey(page, { context }) {
      after = async () => {
        expect(await page.evaluate('hooked === setTimeout')).toBe(false);
        expect(await context.serviceWorkers()[0]!.evaluate('chrome.scripting.getRegisteredContentScripts()')).toEqual(
          [],
        );
      };
      expect(await page.evaluate('hooked === setTimeout')).toBe(true);
    },
  });
  await after();
});
