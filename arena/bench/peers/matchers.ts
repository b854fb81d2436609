// Writes the snapshots of one moment of a journey, and compares the page with them, by Playwright Test's own matchers.
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { expect, type Locator, type Page, test } from 'playwright/test';
import { editSnapshot } from './edit-snapshot.ts';
import { ARIA, ARIA_SETTINGS, type AriaSetting, DRAWN_CARETS, SCREENSHOT, SCREENSHOT_SETTINGS } from './settings.ts';
import { type ScreenshotSetting, type Setting, VOLATILE_TEXT } from './settings.ts';

/** Why each setting failed. One that is not here passed. */
export type Failures = Partial<Record<Setting, string>>;

/** `toMatchAriaSnapshot` waits out its whole timeout before it writes a snapshot, and the page has settled already. */
const WRITE_TIMEOUT_MS = 200;

const pathOf = (name: string): string => test.info().snapshotPath(name);

const masksOf = (page: Page): Locator =>
  page.getByText(VOLATILE_TEXT).filter({ visible: true }).or(page.locator(DRAWN_CARETS));

const ariaName = (setting: AriaSetting, moment: number): string => `${moment}${ARIA[setting] ? '-edited' : ''}.yml`;

/** A moment with nothing to mask has one picture for all settings. */
function pictureName(setting: ScreenshotSetting, moment: number): string {
  const masked = `${moment}-masked.png`;
  return SCREENSHOT[setting].isMasked && existsSync(pathOf(masked)) ? masked : `${moment}.png`;
}

export function storedBytes(setting: Setting, moment: number): number {
  if (setting === 'gestures') return 0;
  const name =
    setting in ARIA ? ariaName(setting as AriaSetting, moment) : pictureName(setting as ScreenshotSetting, moment);
  return statSync(pathOf(name)).size;
}

/** The matchers write a snapshot that is missing. A screenshot ends the page's animations, so it comes first. */
export async function writeSnapshots(page: Page, moment: number): Promise<void> {
  const { threshold } = SCREENSHOT['screenshot-sharp'];
  await expect(page).toHaveScreenshot(`${moment}.png`, { threshold });
  if ((await masksOf(page).count()) > 0) {
    await expect(page).toHaveScreenshot(`${moment}-masked.png`, { threshold, mask: [masksOf(page)] });
  }
  await expect(page).toMatchAriaSnapshot({ name: ariaName('aria', moment), timeout: WRITE_TIMEOUT_MS });
  writeFileSync(pathOf(ariaName('aria-edited', moment)), editSnapshot(await page.ariaSnapshot()));
}

function matchAria(page: Page, setting: AriaSetting, moment: number, timeout: number): Promise<void> {
  const [name, edited] = [ariaName(setting, moment), ARIA[setting]];
  if (!edited) return expect(page).toMatchAriaSnapshot({ name, timeout });
  const snapshot = `- /children: ${edited.children}\n${readFileSync(pathOf(name), 'utf8')}`;
  return expect(page).toMatchAriaSnapshot(snapshot, { timeout });
}

/** `toHaveScreenshot` gives up at the first steady picture, so it is repeated, as `toPass` would do. */
async function matchPicture(page: Page, setting: ScreenshotSetting, name: string, deadline: number): Promise<void> {
  const { isMasked: _, ...tolerance } = SCREENSHOT[setting];
  const mask = name.includes('masked') ? [masksOf(page)] : [];
  try {
    await expect(page).toHaveScreenshot(name, { ...tolerance, mask });
  } catch (error) {
    if (Date.now() > deadline) throw error;
    await matchPicture(page, setting, name, deadline);
  }
}

/** Judges all the settings at once, so that none waits for another's timeout. */
export async function compareSnapshots(
  page: Page,
  { moment, settings, timeout }: { moment: number; settings: Setting[]; timeout: number },
): Promise<Failures> {
  const failures: Failures = {};
  const deadline = Date.now() + timeout;
  const note = (setting: Setting) => (error: Error & { matcherResult?: { diff?: string } }) => {
    failures[setting] =
      `snapshot ${moment}: ${stripVTControlCharacters(error.message)}${error.matcherResult?.diff ?? ''}`;
  };
  async function comparePictures(): Promise<void> {
    const matched = new Set<string>();
    for (const setting of SCREENSHOT_SETTINGS.filter((one) => settings.includes(one))) {
      const name = pictureName(setting, moment);
      if (matched.has(name)) continue;
      await matchPicture(page, setting, name, deadline).then(() => matched.add(name), note(setting));
    }
  }
  const trees = ARIA_SETTINGS.filter((one) => settings.includes(one)).map((setting) =>
    matchAria(page, setting, moment, timeout).catch(note(setting)),
  );
  await Promise.all([comparePictures(), ...trees]);
  return failures;
}
