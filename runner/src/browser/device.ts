// Looks up a device in Playwright's list, and gives the context options that emulate it.
import { didYouMean, nearMiss, type SettingsInput } from '@witness/shared-schema';
import type { BrowserContextOptions } from 'playwright-core';
import { ownViewport } from '../spec/viewport.ts';
import { NoVerdict } from '../support/errors.ts';
import { loadPlaywright } from './playwright.ts';

export function deviceOptions({ device, viewport }: Pick<SettingsInput, 'device' | 'viewport'>): BrowserContextOptions {
  if (device === undefined) return {};
  const { devices } = loadPlaywright();
  if (!Object.hasOwn(devices, device)) {
    const next =
      didYouMean(nearMiss(device, Object.keys(devices))) ||
      ' Name one of Playwright\'s, such as "Pixel 7" or "iPhone 15".';
    throw new NoVerdict(`There is no device ${JSON.stringify(device)}.${next}`);
  }
  const { userAgent, deviceScaleFactor, isMobile, hasTouch, viewport: own } = devices[device]!;
  return { userAgent, deviceScaleFactor, isMobile, hasTouch, viewport: ownViewport({ device, viewport }) ?? own };
}
