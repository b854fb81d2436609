// Finds a step's element by its fallback selectors when its own selector matches nothing.
import type { Page } from 'playwright-core';
import type { StepRun } from './step-run.ts';

async function hasRole(run: StepRun, selector: string, role: string): Promise<boolean> {
  const { frame } = await run.frame();
  const ofRole = frame.getByRole(role as Parameters<Page['getByRole']>[0], { includeHidden: true });
  return (await run.guard(frame.locator(selector).and(ofRole).count()).catch(() => 0)) > 0;
}

/**
 * The first fallback whose match is unique, visible and of the step's kind. A wrong element would turn a broken app
 * into a PASS, so any doubt is a refusal, and so are two fallbacks that disagree.
 */
export async function findFallback(run: StepRun): Promise<{ selector?: string; refusals: string[] }> {
  const { fallbacks = [], element } = run.step as { fallbacks?: string[]; element?: string };
  const accepted = new Map<number, string>();
  const refusals: string[] = [];
  for (const selector of fallbacks) {
    const { count, value, inHiddenFrame } = await run.query('identity', undefined, selector);
    if (!value) continue;
    let objection: string | undefined;
    if (count > 1) objection = `it matches ${count} elements`;
    else if (!value.shown || inHiddenFrame) objection = 'its match is not visible';
    else if (element && value.tag !== element.toLowerCase() && !(await hasRole(run, selector, element))) {
      objection = `its match is a <${value.tag}>, not of the kind "${element}"`;
    }
    if (objection) refusals.push(`The fallback ${selector} was refused: ${objection}.`);
    else if (!accepted.has(value.id)) accepted.set(value.id, selector);
  }
  const selectors = [...accepted.values()];
  if (selectors.length < 2) return { selector: selectors[0], refusals };
  return { refusals: [`The fallbacks ${selectors.join(' and ')} were refused: they match different elements.`] };
}
