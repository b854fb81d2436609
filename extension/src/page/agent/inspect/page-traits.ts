// What `probe` needs to know of a page in order to audit it in each of its forms.
import { contrastOf } from '@witness/shared-schema/contrast';
import { colorOf } from '../../audits/page/colors.ts';
import { ruleListsOf } from '../../dom/rules/sheets.ts';
import { isShown } from '../../dom/visibility.ts';
import { pause } from '../clock.ts';

/** A picture that takes longer is slow, which is not broken. */
const IMAGE_PATIENCE_MS = 3000;
const MOST_IMAGES = 200;

export interface PageTraits {
  /** Without a viewport tag, a phone shows the desktop layout. */
  isForPhones: boolean;
  followsColorScheme: boolean;
  isDark: boolean;
  hasDialog: boolean;
}

export function pageTraits(): PageTraits {
  const ink = colorOf(getComputedStyle(document.body ?? document.documentElement).color);
  return {
    isForPhones: document.querySelector('meta[name=viewport][content*=device-width]') !== null,
    followsColorScheme:
      getComputedStyle(document.documentElement).colorScheme.includes('dark') ||
      document.querySelector('meta[name=color-scheme][content*=dark]') !== null ||
      ruleListsOf(document).some((rules) =>
        rules.some(({ media }) => media.some((query) => query.media.includes('color-scheme'))),
      ),
    isDark: contrastOf(ink, [0, 0, 0]) > contrastOf(ink, [255, 255, 255]),
    hasDialog: [...document.querySelectorAll('dialog, [role$=dialog]')].some(isShown),
  };
}

/** Loads the pictures that wait to be scrolled to, so that a broken one shows. */
export async function loadLazyImages(): Promise<void> {
  const lazy = [...document.images].filter((image) => !image.complete && image.checkVisibility()).slice(0, MOST_IMAGES);
  for (const image of lazy) image.loading = 'eager';
  await Promise.race([Promise.allSettled(lazy.map((image) => image.decode())), pause(IMAGE_PATIENCE_MS)]);
}
