// The probe's first page load: lists the controls, and the faults that need no gesture.
import type { Control } from '@witness/extension/page';
import type { Receipt, StepInput } from '@witness/shared-schema';
import type { Page } from 'playwright-core';
import { answered, visit } from '../replay/inspect/visit.ts';
import { describeRequest, RequestGuard } from '../replay/network/request-guard.ts';
import { clipped } from '../support/printable.ts';
import type { Fault } from './faults.ts';
import { PageErrors } from './page-errors.ts';
import { pictureOf, probeIn, type ProbeSetup, specOn } from './probe-setup.ts';

const MOST_IMAGE_PICTURES = 10;

/** What is known of the page before anything is tried. */
export interface FirstLoad {
  url: string;
  title: string;
  receipt: Receipt;
  controls: Control[];
  unlisted: number;
  /** Steps that fill in every empty field. */
  fills: StepInput[];
  faults: Fault[];
  /** The keys of all that went wrong in loading, which no control is to be blamed for. */
  known: string[];
  held: string[];
}

async function faultsAtLoad(page: Page, pageErrors: PageErrors, hasHeldRequests: boolean): Promise<Fault[]> {
  const probe = probeIn(page);
  const [images, isBlank] = await answered(Promise.all([probe.brokenImages(), probe.isBlank()]));
  // A page whose own requests were held back may well throw, or stay empty.
  const others = pageErrors.all.filter(
    ({ kind, url }) => !images.some((image) => image.url === url) && !(hasHeldRequests && kind === 'exception'),
  );
  const isEmpty = isBlank && !hasHeldRequests && others.length === 0;
  const picture = others.length > 0 || isEmpty ? await pictureOf(page) : undefined;
  const faults = others.map(({ kind, key, message }): Fault => ({
    kind,
    key,
    detail: `As the page loads: ${message}`,
    picture,
  }));
  if (isEmpty)
    faults.push({
      kind: 'blank-page',
      key: 'blank',
      detail: 'The page shows nothing.',
      causes: pageErrors.logged.slice(0, 2),
      picture,
    });
  for (const [index, { selector, url }] of images.filter((image) => !pageErrors.ignores(image.url)).entries()) {
    const cause =
      pageErrors.all.find((pageError) => pageError.url === url)?.message ?? `${clipped(url)} is not a picture.`;
    const own = index < MOST_IMAGE_PICTURES ? await pictureOf(page, selector) : undefined;
    faults.push({
      kind: 'dead-image',
      key: url,
      selector,
      detail: "A picture can't be shown.",
      causes: [cause],
      picture: own,
    });
  }
  return faults;
}

/** Opens the page, and lists its controls and what is wrong with it already. Throws if it can't be opened. */
export async function loadFirstTime(setup: ProbeSetup, most: number): Promise<FirstLoad> {
  let guard: RequestGuard;
  let pageErrors: PageErrors;
  async function look(page: Page): Promise<Omit<FirstLoad, 'receipt'>> {
    const probe = probeIn(page);
    const [listed, fills] = await answered(Promise.all([probe.listControls(most), probe.fillsOfPage()]));
    const hasHeldRequests = guard.held.some(({ isAwaited }) => isAwaited);
    return {
      ...listed,
      fills,
      url: page.url(),
      title: await answered(page.title()),
      faults: await faultsAtLoad(page, pageErrors, hasHeldRequests),
      known: pageErrors.all.map(({ key }) => key),
      held: guard.held.map(describeRequest),
    };
  }
  const { value, result } = await visit(specOn(setup, []), setup, look, {
    async onContext(context) {
      pageErrors = new PageErrors(context, setup.ignore);
      guard = await RequestGuard.attach(context, setup);
    },
  });
  return { ...value, receipt: { ...result.receipt, specSha256: undefined, url: setup.url } };
}
