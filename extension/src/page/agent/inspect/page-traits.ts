// What `probe` needs to know of a page in order to audit it in each of its forms.
import { digest } from '@witness/shared-schema/evidence';
import { checkedOf, valueOf } from '../../dom/state.ts';
import { visibleText } from '../../dom/text.ts';
import { fieldOf, findControls } from './controls.ts';
import { contrastOf } from '@witness/shared-schema/contrast';
import { colorOf } from '../../audits/page/colors.ts';
import { ruleListsOf } from '../../dom/rules/sheets.ts';
import { ancestry } from '../../dom/tree.ts';
import { isShown } from '../../dom/visibility.ts';
import { pause } from '../clock.ts';

/** A picture that takes longer is slow, which is not broken. */
const IMAGE_PATIENCE_MS = 3000;
const MOST_IMAGES = 200;

export interface PageTraits {
  /** Without a viewport tag, a phone shows the desktop layout. */
  isForPhones: boolean;
  followsColorScheme: boolean;
  /** A dialog is open that style sheets place. What a script has placed stays where it was when the window shrinks. */
  hasFluidDialog: boolean;
}

function isPlacedByScript(dialog: Element): boolean {
  return ancestry(dialog).some((outer) => {
    const { left = '', transform = '' } = (outer as HTMLElement).style ?? {};
    return /[1-9][\d.]*px/.test(left + transform);
  });
}

export function pageTraits(): PageTraits {
  const dialogs = [...document.querySelectorAll('dialog, [role$=dialog]')].filter(isShown);
  return {
    isForPhones: document.querySelector('meta[name=viewport][content*=device-width]') !== null,
    followsColorScheme:
      getComputedStyle(document.documentElement).colorScheme.includes('dark') ||
      document.querySelector('meta[name=color-scheme][content*=dark]') !== null ||
      ruleListsOf(document).some((rules) =>
        rules.some(({ media }) => media.some((query) => query.media.includes('color-scheme'))),
      ),
    hasFluidDialog: dialogs.length > 0 && !dialogs.some(isPlacedByScript),
  };
}

const LAYER = 'dialog, :popover-open, [role$=dialog], [role=menu], [role=listbox]';

/** `look` is the same for two states that read alike. `hasLayer`: a dialog, a menu or a list is open. */
export function state(): { look: string; isDark: boolean; hasLayer: boolean } {
  const body = document.body ?? document.documentElement;
  const ink = colorOf(getComputedStyle(body).color);
  const isDark = contrastOf(ink, [0, 0, 0]) > contrastOf(ink, [255, 255, 255]);
  const controls = findControls(body).map((control) => [valueOf(fieldOf(control)), checkedOf(control)]);
  return {
    look: digest(JSON.stringify([location.href, innerWidth, isDark, visibleText(body), controls])),
    isDark,
    hasLayer: [...document.querySelectorAll(LAYER)].some(isShown),
  };
}

/** Loads the pictures that wait to be scrolled to, so that a broken one shows. */
export async function loadLazyImages(): Promise<void> {
  const lazy = [...document.images].filter((image) => !image.complete && image.checkVisibility()).slice(0, MOST_IMAGES);
  for (const image of lazy) image.loading = 'eager';
  await Promise.race([Promise.allSettled(lazy.map((image) => image.decode())), pause(IMAGE_PATIENCE_MS)]);
}
