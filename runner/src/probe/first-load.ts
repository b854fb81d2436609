import type { Control } from '@witness/extension/page';
import type { Receipt, StepInput } from '@witness/shared-schema';
import type { Page } from 'playwright-core';
import { answered, visit } from '../replay/inspect/visit.ts';
import { describeRequest, Fence } from '../replay/network/request-guard.ts';
import { clipped } from '../support/printable.ts';
import type { Fault } from './faults.ts';
import { Mishaps } from './page-errors.ts';
import { CONTEXT_OPTIONS, pictureOf, probeIn, specOn, type Stage } from './probe-setup.ts';

const MOST_IMAGE_PICTURES = 10;

/** What is known of the page before anything is tried. */
export interface Arrival {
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

async function faultsAtLoad(page: Page, mishaps: Mishaps, isStarved: boolean): Promise<Fault[]> {
  const probe = await probeIn(page);
  const [images, isBlank] = await answered(
    probe.evaluate(async (own) => [await own.brokenImages(), own.isBlank()] as const),
  );
  // A page whose own requests were held back may well throw, or stay empty.
  const others = mishaps.all.filter(
    ({ kind, url }) => !images.some((image) => image.url === url) && !(isStarved && kind === 'exception'),
  );
  const isEmpty = isBlank && !isStarved && others.length === 0;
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
      causes: mishaps.logged.slice(0, 2),
      picture,
    });
  for (const [index, { selector, url }] of images.filter((image) => !mishaps.ignores(image.url)).entries()) {
    const cause = mishaps.all.find((mishap) => mishap.url === url)?.message ?? `${clipped(url)} is not a picture.`;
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
export async function arrive(stage: Stage, most: number): Promise<Arrival> {
  let fence: Fence;
  let mishaps: Mishaps;
  async function look(page: Page): Promise<Omit<Arrival, 'receipt'>> {
    const probe = await probeIn(page);
    const listing = probe.evaluate((own, limit) => ({ ...own.survey()(limit, 'all'), fills: own.fillsOfPage() }), most);
    const listed = await answered(listing);
    const isStarved = fence.held.some(({ isAwaited }) => isAwaited);
    return {
      ...listed,
      url: page.url(),
      title: await answered(page.title()),
      faults: await faultsAtLoad(page, mishaps, isStarved),
      known: mishaps.all.map(({ key }) => key),
      held: fence.held.map(describeRequest),
    };
  }
  const { value, result } = await visit(specOn(stage, []), stage, look, {
    contextOptions: CONTEXT_OPTIONS,
    async onContext(context) {
      mishaps = new Mishaps(context, stage.ignore);
      fence = await Fence.around(context, stage);
    },
  });
  return { ...value, receipt: { ...result.receipt, specSha256: undefined, url: stage.url } };
}
