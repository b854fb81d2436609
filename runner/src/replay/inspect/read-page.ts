import type { ControlFacts, Inspection, PageInspect, TextFacts } from '@witness/extension/page';
import type { Frame, JSHandle, Page } from 'playwright-core';
import { pageBundle } from '../../support/assets.ts';
import { matchesOf } from './matches.ts';
import { answered } from './visit.ts';

const MOST_FRAMES = 4;

type Framed<Facts> = Facts & { frame?: string[] };

export interface PageFacts {
  url: string;
  title: string;
  controls: Framed<ControlFacts>[];
  texts: Framed<TextFacts>[];
  omitted: number;
  text: string;
}

export const inspectorIn = (frame: Frame): Promise<JSHandle<PageInspect>> =>
  answered(frame.evaluateHandle<PageInspect>(pageBundle('inspect')));

async function readFrame(frame: Frame, most: number, within?: string): Promise<Inspection> {
  const [root] = await matchesOf(frame, within ?? 'body');
  if (!root && within) throw new Error(`Nothing matches ${within}. Leave it out to see the whole page.`);
  if (!root) return { controls: [], texts: [], omitted: 0, text: '' };
  const inspector = await inspectorIn(frame);
  return answered(
    inspector.evaluate((page, [element, limit]) => page.inspect(element as Element, limit), [root, most] as const),
  );
}

/** The selectors of the frames that hold this one, outermost first. */
async function pathTo(frame: Frame): Promise<string[]> {
  const parent = frame.parentFrame();
  if (!parent) return [];
  const [inspector, element] = await Promise.all([inspectorIn(parent), frame.frameElement()]);
  const own = await answered(inspector.evaluate((page, holder) => page.selectorFor(holder as Element), element));
  return [...(await pathTo(parent)), own];
}

/** What can be acted on and checked in a page and its frames, each with a selector that was seen to match it alone. */
export async function readPage(page: Page, { most, within }: { most: number; within?: string }): Promise<PageFacts> {
  const facts: PageFacts = {
    url: page.url(),
    title: await answered(page.title()),
    ...(await readFrame(page.mainFrame(), most, within)),
  };
  const inner = within ? [] : page.frames().filter((frame) => frame.parentFrame() && frame.url() !== '');
  for (const frame of inner.slice(0, MOST_FRAMES)) {
    try {
      if (!(await answered((await frame.frameElement()).isVisible()))) continue;
      const [path, { controls, texts, omitted }] = await Promise.all([pathTo(frame), readFrame(frame, most / 2)]);
      facts.controls.push(...controls.map((control) => ({ ...control, frame: path })));
      facts.texts.push(...texts.map((text) => ({ ...text, frame: path })));
      facts.omitted += omitted;
    } catch {
      // A frame that is replaced meanwhile, such as an advert, is left out.
    }
  }
  return facts;
}
