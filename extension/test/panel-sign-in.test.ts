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

sitDown({
  '/account.html': (request, response) => {
    const isKnown = request.headers.cookie?.includes('sid=kim');
    response.setHeader('content-type', 'text/html');
    response.end(
      html(
        `<h1>${isKnown ? 'Hello, Kim' : 'Please sign in'}</h1><p id="plan"></p><script>plan.textContent = localStorage.plan ?? ''</script>`,
      ),
    );
  },
});

describe('when already signed in', () => {
  async function recordAccount() {
    await browser.context.addCookies([{ name: 'sid', value: 'kim', url: site.url, httpOnly: true }]);
    await app.goto(`${site.url}/account.html`);
    await app.evaluate(() => (localStorage.plan = 'Pro plan'));
    await browser.clickToolbar();
    await button('Record this tab').click();
    await panel.getByRole('heading', { name: 'You seem to be signed in' }).waitFor();
  }

  it('saves the sign-in apart from the spec, and the replay starts from it', async () => {
    await recordAccount();
    expect(await accessibilityFaults(panel)).toEqual([]);
    const state = JSON.parse(await saveDownload(button(/^Save the sign-in/)));
    expect(state.cookies).toMatchObject([{ name: 'sid', httpOnly: true }]);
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

  it('starts clean, once that is confirmed', async () => {
    await recordAccount();
    await button(/^Start clean/).click();
    expect(await browser.context.cookies()).toHaveLength(1);
    await button('Delete and record').click();
    await whenRecording();
    expect(await app.locator('body').innerText()).toBe('Please sign in');
  });

  it('gives the page back when the panel closes in the middle of picking', async () => {
    await button('Add check').click();
    await soon(hasOverlay).toBe(true);
    await panel.close();
    await soon(hasOverlay).toBe(false);
  });
});
