// Scrolls once through a page before its whole picture is taken, so that what loads on scroll is in it.
import { settle } from '../retry.ts';
import { StepRun } from '../step-run.ts';

const scrolledFor = new WeakSet<StepRun>();

/** It goes no further than the page reached at first, since one that scrolls without end would keep growing. */
export async function scrollThrough(run: StepRun): Promise<void> {
  if (scrolledFor.has(run)) return;
  scrolledFor.add(run);
  const page = run.page();
  const start = await run.guard(
    page.evaluate(() => ({ top: scrollY, screen: innerHeight, height: document.documentElement.scrollHeight })),
  );
  if (start.height <= start.screen) return;
  async function scrollTo(top: number): Promise<void> {
    await run.guard(page.evaluate((y) => window.scrollTo({ top: y, behavior: 'instant' }), top));
    // Intersection observers are called after the next frame.
    await run.ask('frame');
  }
  for (let top = 0; top < start.height; top += start.screen) await scrollTo(top);
  await scrollTo(start.top);
  run.session.settling.noteActivity();
  await settle(new StepRun(run.session, run.index), { thorough: true });
}
