// Scrolls the list along with a replay, and at its end takes the person to what went wrong.
import { useEffect } from 'preact/hooks';
import { focusReplay } from './replay-bar.tsx';
import type { Replaying } from './use-replay.ts';

export function useRunInView({ run, isBusy }: Replaying): void {
  useEffect(() => {
    if (isBusy) [...document.querySelectorAll('main .line > .mark')].at(-1)?.scrollIntoView({ block: 'nearest' });
  }, [run?.marks.size]);

  useEffect(() => {
    // Whatever began the job may have gone, or be out of reach now.
    if (isBusy && !document.activeElement?.closest('.replay-buttons')) focusReplay();
    if (!run?.outcome) return;
    const first = document.querySelector<HTMLElement>('.failure, .run-notes');
    first?.scrollIntoView({ block: 'start' });
    if (run.outcome.verdict !== 'PASS') first?.focus({ preventScroll: true });
  }, [run?.phase]);
}
