import { describe, expect, it } from 'vitest';
import { accessibilityFaults } from '../../report-ui/test/accessibility.ts';
import { runWitness } from '../../runner/test/support/command.ts';
import { html } from '../../runner/test/support/site.ts';
import {
  app,
  browser,
  button,
  folder,
  hasOverlay,
  panel,
  pick,
  saveDownload,
  site,
  sitDown,
  soon,
  whenRecording,
} from './panel-sitting.ts';

const KEEPS_ITS_TOKEN = `<script>
  const kept = localStorage.plan;
  for (const type of ['beforeunload', 'pagehide'])
    addEventListener(type, () => kept && ((localStorage.plan = sessionStorage.plan = kept), (document.cookie = 'late=1')));
</script>`;

sitDown({
  '/account.html': (request, response) => {
    const isKnown = request.headers.cookie?.includes('sid=kim') && request.headers.cookie.includes('part=1');
    response.setHeader('content-type', 'text/html');
    response.end(
      html(
        `<h1>${isKnown ? 'Hello, Kim' : 'Please sign in'}</h1><p id="plan"></p><script>plan.textContent = localStorage.plan ?? ''</script>${KEEPS_ITS_TOKEN}`,
      ),
    );
  },
  '/login.html': html(`
    <form><label>User <input name="user"></label><label>Password <input type="password"></label><button>Enter</button></form>
    <script>
      const form = document.forms[0];
      const show = () => localStorage.token && form.replaceWith('Welcome back');
      form.onsubmit = (event) => (event.preventDefault(), (localStorage.token = 'abc'), show());
      show();
    </script>`),
  '/set.html': (_request, response) => {
    response.setHeader('set-cookie', 'sid=kim; Domain=shop.test; HttpOnly');
    response.writeHead(200, { 'content-type': 'text/html' }).end(html('<button>Sign out</button>'));
  },
  '/plain.html': html('<button>Sign out</button>'),
});

describe('when already signed in', () => {
  async function recordAccount() {
    await browser.context.addCookies([{ name: 'sid', value: 'kim', url: site.url, httpOnly: true }]);
    await app.goto(`${site.url}/account.html`);
    await app.evaluate(() => {
      localStorage.plan = 'Pro plan';
      document.cookie = 'part=1; Secure; Partitioned';
    });
    await app.reload();
    await browser.clickToolbar();
    await button('Record this tab').click();
    await panel.getByRole('heading', { name: 'You seem to be signed in' }).waitFor();
  }

  it('saves the sign-in apart from the spec, and the replay starts from it', async () => {
    await recordAccount();
    expect(await accessibilityFaults(panel)).toEqual([]);
    const state = JSON.parse(await saveDownload(button(/^Save the sign-in/)));
    expect(state.cookies).toContainEqual(expect.objectContaining({ name: 'sid', httpOnly: true }));
    expect(state.cookies).toContainEqual(expect.objectContaining({ name: 'part', _crHasCrossSiteAncestor: false }));
    await whenRecording();
    for (const text of ['Hello, Kim', 'Pro plan']) {
      await pick(app.getByText(text));
      await button('Add check', panel.getByRole('form')).click();
    }
    await button('Stop').click();
    await button('Export').click();
    await panel.getByText('Keep it out of git').waitFor();
    const spec = await saveDownload(button('Download'));
    expect(spec).toMatch(/Hello, Kim[^]*Pro plan/);
    expect(spec).not.toContain('sid');
    const run = await runWitness(['test.spec.json'], { cwd: folder });
    expect(run.code, run.output).toBe(0);
    await button('Back').click();
    await button('All recordings').click();
  });

  it('starts clean, once that is confirmed, though the app writes its data back as it is left', async () => {
    await recordAccount();
    await button(/^Start clean/).click();
    expect(await browser.context.cookies()).not.toEqual([]);
    await button('Delete and record').click();
    await whenRecording();
    expect(await app.locator('body').innerText()).toBe('Please sign in');
    expect([await browser.context.cookies(), await app.evaluate('sessionStorage.length')]).toEqual([[], 0]);
    await button('Stop').click();
    await button('All recordings').click();
  });

  it("asks for a parent domain before it clears that domain's cookies, and changes nothing if that is refused", async () => {
    const shop = site.url.replace('127.0.0.1', 'app.shop.test');
    await browser.allow('app.shop.test');
    await app.goto(`${shop}/set.html`);
    await app.goto(`${shop}/plain.html`);
    await browser.clickToolbar();
    await button('Record this tab').click();
    await button(/^Start clean/).click();
    // The browser's own prompt can't be answered from a test, so this stands in for pressing Deny once.
    await panel.evaluate(`{
      const { request } = chrome.permissions;
      chrome.permissions.request = (wanted) => ((chrome.permissions.request = request), chrome.permissions.contains(wanted));
    }`);
    await button('Delete and record').click();
    await panel.getByText('not allowed on app.shop.test and shop.test').waitFor();
    expect(await browser.context.cookies()).toMatchObject([{ domain: '.shop.test' }]);

    await browser.allow('shop.test');
    await button('Delete and record').click();
    await whenRecording();
    expect(await browser.context.cookies()).toEqual([]);
    await button('Stop').click();
    await button('All recordings').click();
  });

  it('asks before it continues signed out, and gives the same password the same variable', async () => {
    async function signIn(times: number) {
      await app.getByLabel('User').fill('kim');
      await app.getByLabel('Password').pressSequentially('tulip-93');
      await button('Enter', app).click();
      await soon(() => panel.locator('.entry strong', { hasText: 'Enter button' }).count()).toBe(times);
    }
    await app.goto(`${site.url}/login.html`);
    await button('Record this tab').click();
    await whenRecording();
    await signIn(1);
    await button('Stop').click();
    await button('Export').waitFor();
    // What a restart of the browser loses.
    await app.evaluate('localStorage.clear()');
    await panel.evaluate('chrome.storage.session.clear()');

    await button('Continue').click();
    await panel.getByRole('heading', { name: 'You seem to be signed out' }).waitFor();
    expect(await accessibilityFaults(panel)).toEqual([]);
    await button(/^Record as it is/).click();
    await soon(() => panel.locator('.entry strong', { hasText: 'Open /login.html' }).count()).toBe(2);
    await app.waitForLoadState();
    await signIn(2);
    expect(new Set((await panel.locator('main').innerText()).match(/WITNESS_\w+/g))).toEqual(
      new Set(['WITNESS_PASSWORD_KIM']),
    );
  });

  it('gives the page back when the panel closes in the middle of picking', async () => {
    await button('Add check').click();
    await soon(hasOverlay).toBe(true);
    await panel.close();
    await soon(hasOverlay).toBe(false);
  });
});
