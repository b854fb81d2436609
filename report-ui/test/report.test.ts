import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BrowserContextOptions } from 'playwright-core';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { builtPath } from '../../runner/src/support/assets.ts';
import { createBrowserPool } from '../../runner/src/browser/pool.ts';
import { accessibilityFaults } from './accessibility.ts';
import { failing, images, invalid, passing, probed, runResult, specResult, step, weak } from './sample-results.ts';

const report: typeof import('../src/index.ts') = await import(pathToFileURL(builtPath('report.cjs')).href);
const pool = createBrowserPool({});
const folder = mkdtempSync(join(tmpdir(), 'witness-report-'));

afterAll(async () => {
  await pool.close();
  rmSync(folder, { recursive: true });
});

/** Opens a report as a person would: from disk, with no network. */
async function open(html: string, options: BrowserContextOptions = {}) {
  writeFileSync(join(folder, 'report.html'), html);
  const page = await (await pool.get('chromium')).newPage({ offline: true, ...options });
  onTestFinished(() => page.close());
  await page.goto(pathToFileURL(join(folder, 'report.html')).href);
  return page;
}

const failingReport = report.renderSpecReport(failing, { images, index: '../report.html' });
const suiteReport = report.renderSuiteReport(runResult([passing, invalid, failing]), {
  links: ['a.html', null, 'theme #1.html'],
});

describe("a spec's report", () => {
  it('gives the verdict and all of the first failure with scripts off', async () => {
    const page = await open(failingReport, { javaScriptEnabled: false });
    expect(await page.locator('h1').innerText()).toMatch(/^FAIL\s+Counter and theme$/);
    const failure = page.locator('#first-failure');
    const text = await failure.innerText();
    for (const part of ['Step 4', 'specs/theme.json:8', 'no CSS rule mentions .dark']) expect(text).toContain(part);
    expect(await failure.locator('dd').allInnerTexts()).toEqual(['rgb(17, 24, 39)', 'rgb(255, 255, 255)']);
    expect(await failure.locator('dd .swatch').count()).toBe(2);
    expect(await page.locator('#step-5 mark').allInnerTexts()).toEqual(['dark', 'light']);
    expect(await page.getByRole('button').count()).toBe(0);
  });

  it('shows drift and errors at their step, the warnings and the receipt', async () => {
    const page = await open(failingReport);
    const click = await page.locator('#step-3').innerText();
    for (const part of ['role=button[name="Theme"]', '36 ms', 'Drift', 'Could not save the theme', '/api/theme']) {
      expect(click).toContain(part);
    }
    const all = await page.locator('main').innerText();
    for (const part of ['Unknown field "note"', failing.receipt.specSha256, failing.receipt.commit]) {
      expect(all).toContain(part);
    }
  });

  it('holds each picture once, and outlines the element in view, also far down a long page', async () => {
    expect(report.imagePaths(failing).toSorted()).toEqual(Object.keys(images).toSorted());
    for (const uri of Object.values(images)) expect(failingReport.split(uri)).toHaveLength(2);
    const page = await open(failingReport);
    for (const [place, top] of [
      ['#first-failure', 60],
      ['#step-5', 2500],
    ] as const) {
      const [frame, image, outline] = await Promise.all(
        ['.picture', 'img', '.outline'].map(async (part) => (await page.locator(`${place} ${part}`).boundingBox())!),
      );
      const scale = 640 / image.width;
      expect((outline.x - image.x) * scale).toBeCloseTo(40, 0);
      expect((outline.y - image.y) * scale).toBeCloseTo(top, 0);
      expect(outline.y).toBeGreaterThan(frame.y);
      expect(outline.y + outline.height).toBeLessThan(frame.y + frame.height);
    }
  });

  it('shows the candidate for a missing baseline once, and asks for the same run again', async () => {
    const missing = step(1, {
      action: 'expect_screenshot',
      status: 'failed',
      detail: 'There is no baseline at home.png.',
      causes: ['Adopt the candidate with `witness update --from` this output folder.'],
      images: [
        { role: 'actual', path: 'actual.png' },
        { role: 'failure', path: 'failure.png' },
      ],
    });
    const receipt = { ...failing.receipt, flags: { url: null, start: 'npm run dev', strict: true as const } };
    const result = specResult([missing], { receipt });
    const page = await open(report.renderSpecReport(result, { images }));
    expect(await page.locator('.picture img').count()).toBe(1);
    expect(await page.locator('#first-failure .note code').innerText()).toBe('witness update --from');
    const command = `CI=1 npx --no -- witness run --spec specs/theme.json --url '<withheld>' --start 'npm run dev' --strict`;
    expect(await page.locator('#fix-request').textContent()).toContain(`${command}\n<withheld> stands for`);
    const index = await open(report.renderSuiteReport(runResult([passing, result]), { links: [null, null] }));
    expect(await index.locator('#fix-request').textContent()).toContain(command);
  });

  it('copies a short fix request', async () => {
    const page = await open(failingReport, { permissions: ['clipboard-read', 'clipboard-write'] });
    await page.getByRole('button', { name: 'Copy for my agent' }).click();
    await page.getByRole('button', { name: 'Copied' }).waitFor();
    const request = await page.evaluate(() => navigator.clipboard.readText());
    expect(request).toContain('- Step 4 (specs/theme.json:8)');
    expect(request).toContain('After: Open /index.html → Click the Theme button');
    expect(request).toContain('Cause: Step 3 added the class "dark"');
    expect(request).toContain('witness run --spec specs/theme.json');
  });

  it('compares pictures side by side and with a slider, and steps through the film, by keyboard', async () => {
    const page = await open(failingReport);
    expect(await page.locator('#step-6 figcaption').allInnerTexts()).toEqual(['Baseline', 'Actual', 'Difference']);
    await page.getByRole('button', { name: 'Slider' }).press('Enter');
    const [baseline, actual] = [page.getByAltText('Baseline picture'), page.getByAltText('Actual picture')];
    expect(await actual.boundingBox()).toEqual(await baseline.boundingBox());
    await page.getByRole('slider').press('ArrowRight');
    expect(await actual.evaluate((image) => getComputedStyle(image.closest('a')!).clipPath)).toContain('51%');

    await page.locator('.film .picture').first().press('Enter');
    await page.keyboard.press('ArrowRight');
    expect(await page.getByRole('dialog').innerText()).toContain('After step 3: Click the Theme button (2 of 2');
    await page.keyboard.press('Escape');
    await page.locator('dialog').waitFor({ state: 'detached' });
  });

  it.each([
    ['a pass', passing, ['PASS covers only the 1 check listed']],
    ['a spec without checks', specResult([step(1, { kind: 'gesture' })]), ['This spec checks nothing']],
    ['an error', invalid, ['No verdict could be had', 'Did you mean']],
    ['a probe', probed, ['1 finding', 'changes nothing that a person could see']],
    ['a strength', weak, ['Strength 66%', 'style.css:12', 'The check that would catch it']],
    [
      'a failure under --strict',
      { ...passing, verdict: 'FAIL' as const, failed: [{ action: 'strict', selector: null, detail: 'Drift fails.' }] },
      ['Drift fails.'],
    ],
  ])('explains %s', (_, result, parts) => {
    for (const part of parts) expect(report.renderSpecReport(result, { images })).toContain(part);
  });
});

describe("a suite's index", () => {
  it('puts failures first, and links to the step', async () => {
    writeFileSync(join(folder, 'theme #1.html'), failingReport);
    const page = await open(suiteReport, { javaScriptEnabled: false });
    const marks = await page.locator('.spec > .mark').all();
    expect(await Promise.all(marks.map((mark) => mark.getAttribute('aria-label')))).toEqual(['FAIL', 'ERROR', 'PASS']);
    expect(await page.locator('main').innerText()).toContain('PASS covers only the checks listed');
    await page.getByRole('link', { name: 'Step 5' }).click();
    expect(await page.locator('.step:target').innerText()).toContain('The dark theme is on');
    await page.goBack();
    await page.getByRole('link', { name: 'Step 4' }).click();
    expect(await page.locator(':target').innerText()).toContain('no CSS rule mentions .dark');
  });

  it('searches what a row leaves out, and gives a failure the width of a phone', async () => {
    const steps = [1, 2, 3, 4].map((number) =>
      step(number, { status: 'failed', detail: `Wrong value of part-${number}.`, causes: [`cause-${number}`] }),
    );
    const many = specResult(steps, { title: 'Many', warnings: [{ message: 'A mock went unused.' }] });
    const page = await open(report.renderSuiteReport(runResult([passing, many])), {
      viewport: { width: 390, height: 800 },
    });
    expect((await page.locator('.spec-failures p').first().boundingBox())!.width).toBeGreaterThan(280);
    for (const words of ['part-4', 'cause-2', 'unused', 'fail']) {
      await page.getByRole('searchbox').fill(words);
      expect(await page.locator('.spec:not([hidden]) strong').allTextContents(), words).toEqual(['Many']);
    }
  });

  it('filters and searches a thousand specs', async () => {
    const specs = Array.from({ length: 1000 }, (_, index) => ({
      ...(index % 10 ? passing : failing),
      name: `specs/page-${index}.json`,
    }));
    const page = await open(report.renderSuiteReport(runResult(specs)));
    const shown = page.locator('.spec:not([hidden])');
    expect(await shown.count()).toBe(1000);
    await page.locator('[value=FAIL]').check();
    expect(await shown.count()).toBe(100);
    await page.keyboard.press('/');
    await page.keyboard.insertText('PAGE-99 pixels');
    expect(await shown.locator('.spec-name code').allTextContents()).toEqual(['specs/page-990.json']);
    await page.keyboard.insertText('!');
    expect(await page.locator('#matches').innerText()).toBe('No spec matches.');
  });
});

it("keeps a page's and a spec's text as text", async () => {
  const text = `</script></style></title><!--<img src=x onerror="document.title='ran'"> rgb(0);background:url(x) &amp;`;
  const fields = { wording: text, selector: text, detail: text, expected: text, found: `${text} too`, drift: text };
  const result = specResult(
    [
      step(1, {
        ...fields,
        status: 'failed',
        causes: [text],
        events: [{ kind: 'console', message: text }],
        images: [{ role: 'failure', path: 'javascript:void(0)' }],
      }),
    ],
    {
      name: text,
      title: text,
      warnings: [{ message: text }],
      findings: [{ kind: text, detail: text, suggestion: text }],
    },
  );
  for (const html of [
    report.renderSpecReport(result),
    report.renderSuiteReport(runResult([result]), { links: ['javascript:void(0)'] }),
  ]) {
    const page = await open(html, { bypassCSP: true });
    expect(await page.locator('main').textContent()).toContain(text);
    expect(await page.title()).toMatch(/^FAIL/);
    expect(await page.locator('script').count()).toBe(1);
    expect(await page.locator('[onerror], [style*=url], [href^="javascript:"]').count()).toBe(0);
  }
});

it.each([
  ['a failure', failingReport],
  ['a strength', report.renderSpecReport(weak, { images })],
  ['a suite', suiteReport],
])('gives axe nothing to find in %s, and fits a phone', async (_, html) => {
  const page = await open(html);
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.setViewportSize({ width: 360, height: 700 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
