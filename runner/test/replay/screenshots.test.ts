import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { adoptCandidates } from '../../src/replay/visual/adopt.ts';
import { stamped, stampOf } from '../../src/replay/visual/stamp.ts';
import { tempFolder, writeFiles } from '../support/folder.ts';
import { BRIEFLY, replayPage } from '../support/replay.ts';

const BASELINES = `spec.baselines/chromium-${process.platform}`;
const card = (css: string, inside = '') =>
  `<div style="width:100px;height:100px;background:#888;${css}">${inside}</div>`;
const shoot = (cwd: string, page: string, step = {}, options = {}) =>
  replayPage({
    page,
    steps: [{ action: 'expect_screenshot', name: 'card', selector: 'div', ...BRIEFLY, ...step }],
    options: { cwd, ...options },
  });

beforeEach(() => void vi.stubEnv('CI', ''));
afterEach(() => void vi.unstubAllEnvs());

test('a missing baseline is an ERROR and is written if the other steps held, then compared within its tolerance', async () => {
  const cwd = tempFolder();
  expect((await shoot(cwd, card('', '<script>boom()</script>'))).error).toContain('None was written');
  expect((await shoot(cwd, card(''))).error).toContain(
    `no baseline at ${BASELINES}/card.png, so nothing was compared. It has been written`,
  );
  expect(await shoot(cwd, card('background:#929292'))).toMatchObject({ verdict: 'PASS', warnings: [] });
  const changed = await shoot(cwd, card('background:#939393'));
  expect(changed.failed[0]?.detail).toMatch(/^100% of the pixels differ/);
  expect(changed.steps[1]?.images?.map(({ role }) => role)).toEqual(['baseline', 'actual', 'diff', 'failure']);

  const taller = await shoot(cwd, card('height:120px'));
  expect(taller.steps[1]).toMatchObject({ expected: '100 × 100', found: '100 × 120' });
  const diff = PNG.sync.read(readFileSync(join(taller.outDir, 'diffs/card-diff.png')));
  expect([diff.height, ...diff.data.subarray(-4)]).toEqual([120, 255, 0, 0, 255]);
});

test('by default a small solid change fails, also in what loads on scroll; a threshold allows it', async () => {
  const cwd = tempFolder();
  const page = (color: string) => `<p style="height:1700px"></p><p id="late" style="width:12px;height:12px"></p>
    <script>new IntersectionObserver(([entry]) => entry.isIntersecting && (late.style.background = '${color}')).observe(late)</script>`;
  const whole = { selector: undefined };
  await shoot(cwd, page('blue'), whole, { updateBaselines: true });
  expect((await shoot(cwd, page('red'), whole)).failed[0]?.detail).toMatch(/^A solid patch at 8, 17\d\d differs/);
  expect((await shoot(cwd, page('red'), { ...whole, threshold: 0.01 })).verdict).toBe('PASS');
});

test('masks, animations and the caret leave a picture the same', async () => {
  const cwd = tempFolder();
  const lively = card(
    'animation:s .3s infinite',
    `<style>@keyframes s{to{background:red}}</style><input autofocus size="3"><p id="n"></p><script>n.textContent = Math.random().toFixed(4)</script>`,
  );
  const step = { mask: ['p'], threshold: 0, tolerance: 0, timeout: 5000 };
  await shoot(cwd, lively, step, { updateBaselines: true });
  expect(await shoot(cwd, lively, step)).toMatchObject({ verdict: 'PASS', warnings: [] });
});

test('in CI a missing baseline fails, and its candidate can be adopted elsewhere', async () => {
  vi.stubEnv('CI', 'true');
  const [ci, laptop] = [tempFolder(), tempFolder({ 'spec.json': '{}' })];
  const name = '首页/../x';
  const failed = await shoot(ci, card(''), { name });
  expect(failed.failed[0]?.detail).toMatch(/no baseline.*witness update --from/);
  expect(existsSync(join(ci, 'spec.baselines'))).toBe(false);

  cpSync(failed.outDir, join(laptop, 'artifact/nested'), { recursive: true });
  const { adopted } = await adoptCandidates('artifact', { cwd: laptop });
  expect(adopted).toEqual([expect.stringMatching(new RegExp(`^${BASELINES}/首页-..-x-\\w{8}.png$`))]);
  expect(stampOf(readFileSync(join(laptop, adopted[0]!)))).toEqual({ version: 1 });
  expect((await shoot(laptop, card(''), { name })).verdict).toBe('PASS');
});

test('a candidate can name nothing but a baseline of this project', async () => {
  const png = PNG.sync.write(new PNG({ width: 1, height: 1 }));
  const outer = tempFolder({ 'spec.json': '{}', 'project/spec.json': '{}' });
  for (const path of ['src/logo.png', `../${BASELINES}/a.png`, `other.baselines/chromium-linux/a.png`]) {
    writeFiles(outer, { 'project/artifact/a-actual.png': stamped(png, path) });
    await expect(adoptCandidates('artifact', { cwd: join(outer, 'project') })).rejects.toThrow(
      /belongs to no spec here/,
    );
  }
  expect(readdirSync(outer).toSorted()).toEqual(['project', 'spec.json']);
});

test("dsh-verify's baseline is still used, and an unreadable or newer one gives no verdict", async () => {
  const cwd = tempFolder();
  const { outDir } = await replayPage({
    page: card(''),
    steps: [{ action: 'screenshot', name: 'old', selector: 'div' }],
    options: { cwd },
  });
  const old = readFileSync(join(outDir, 'old.png'));
  writeFiles(outDir, { 'baselines/card.png': old });
  expect((await shoot(cwd, card('background:red'))).verdict).toBe('FAIL');
  rmSync(outDir, { recursive: true });

  writeFiles(cwd, { [`${BASELINES}/card.png`]: 'version https://git-lfs' });
  expect((await shoot(cwd, card(''))).error).toMatch(/not a readable PNG/);
  writeFiles(cwd, {
    [`${BASELINES}/card.png`]: Buffer.from(stamped(old).toString('latin1').replace('version=1', 'version=2'), 'latin1'),
  });
  expect((await shoot(cwd, card(''))).error).toMatch(/newer Witness/);
});
