// Checks a drafted spec's selectors against the live page.
import { kindOf, type StepInput } from '@witness/shared-schema';
import type { Page } from 'playwright-core';
import { matchesOf, UnparsedSelector } from '../replay/inspect/matches.ts';
import { answered } from '../replay/inspect/visit.ts';
import { pageModule } from '../replay/page-agent.ts';
import { isOnOrigin } from '../spec/address.ts';

type Naming = 'selector' | 'frame' | 'fallbacks' | 'mask';

function selectorsOf(step: StepInput): string[] {
  const { selector, frame, fallbacks, mask } = step as Partial<Record<Naming, string | string[]>>;
  return [selector, frame, fallbacks, mask, step.action === 'drag' ? step.to : undefined].flatMap((each) => each ?? []);
}

async function faultOf(page: Page, selector: string, isActedOn: boolean): Promise<string | undefined> {
  if (/(^|>>\s*)internal:/.test(selector)) return 'uses "internal:", which is not public syntax';
  try {
    const [match] = await matchesOf(page.mainFrame(), selector);
    if (!match || !isActedOn) return undefined;
    const destination = await answered(pageModule(page.mainFrame(), 'inspect').destinationOf(match));
    const leaves = destination && !destination.startsWith('javascript:') && !isOnOrigin(destination, page.url());
    return leaves ? 'leads off the origin, where a draft may not go' : undefined;
  } catch (error) {
    if (!(error instanceof UnparsedSelector)) throw error;
    return `can't be parsed: ${error.reason}`;
  }
}

/**
 * Selectors that can't be parsed, or that lead away. One that matches nothing is no fault here:
 * the app may lack what it should have, and only a run may say so.
 */
export async function selectorFaults(page: Page, steps: StepInput[]): Promise<string[]> {
  const faults: string[] = [];
  for (const [index, step] of steps.entries()) {
    for (const selector of selectorsOf(step)) {
      const fault = await faultOf(page, selector, kindOf(step) === 'gesture' && !/hover|scroll/.test(step.action));
      if (fault) faults.push(`Step ${index + 1}: The selector ${JSON.stringify(selector)} ${fault}.`);
    }
  }
  return faults;
}
