// Settings, page code and screenshots that all of a probe's page loads share.
import type { PageSettings } from '../spec/load-spec.ts';
import type { FindingIdentity, ResultImage, SpecInput, StepInput } from '@witness/shared-schema';
import type { Locator, Page } from 'playwright-core';
import { openingOf } from '../draft/draft-spec.ts';
import { answered, type VisitOptions } from '../replay/inspect/visit.ts';
import { pageModule, type PageModule } from '../replay/page-agent.ts';
import { showingSecrets } from '../replay/page-secrets.ts';

/** What every page of one probe shares. */
export interface ProbeSetup extends VisitOptions {
  url: string;
  allowWrites?: boolean;
  ignore: string[];
  settings: PageSettings;
  /** What the audits have found so far. Every later load has it too, and doesn't confirm it again. */
  reported: FindingIdentity[];
}

export interface Picture {
  png: Buffer;
  box?: ResultImage['box'];
}

/** The page has settled before each step, so one that can't be done soon can't be done. */
export const STEP_TIME_MS = 3000;
const PICTURE_TIME_MS = 5000;

/** A spec that opens the probed page and then does these steps. */
export function specOn({ url, settings, ignore }: ProbeSetup, steps: StepInput[]): SpecInput {
  const { base, open } = openingOf(url);
  return {
    base,
    ...settings,
    ignore: ignore.length > 0 ? ignore : undefined,
    settle: true,
    strayDialogs: 'dismiss',
    steps: [open, ...steps],
  };
}

export const probeIn = (page: Page): PageModule<'probe'> => pageModule(page.mainFrame(), 'probe');

export const shoot = (page: Page, mask?: Locator[]): Promise<Buffer> =>
  page.screenshot({ mask, animations: 'disabled', scale: 'css', timeout: PICTURE_TIME_MS });

/** The page as it is, scrolled to the element if that is still there. A finding stands without its picture. */
export async function pictureOf(page: Page, selector?: string): Promise<Picture | undefined> {
  try {
    const [element] = selector ? await answered(page.locator(selector).elementHandles()) : [];
    await element?.scrollIntoViewIfNeeded({ timeout: PICTURE_TIME_MS }).catch(() => {});
    return { box: (await element?.boundingBox()) ?? undefined, png: await shoot(page, await showingSecrets(page)) };
  } catch {
    return undefined;
  }
}

/** The same for the pages of one kind, such as each issue's. A router's `#/path` counts, and a place on a page doesn't. */
export const pageKey = (url: string): string =>
  url.replace(/#(?![/!]).*/, '').replace(/(?<=[/=])(\d+|[\w-]{20,})(?=$|[/?&])/g, '*');
