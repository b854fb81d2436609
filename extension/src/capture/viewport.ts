// Records a change of the window's size.
import type { Gestures } from './gestures.ts';
import type { Listeners } from './listeners.ts';

/** A window that is resized, or loses room to a side panel, may get another layout. One drag of its edge is one step. */
export function viewportListeners(gestures: Gestures): Listeners {
  let size = { width: innerWidth, height: innerHeight };
  return {
    resize({ target }) {
      const isNew = innerWidth !== size.width || innerHeight !== size.height;
      const wasLaidOut = size.width > 0;
      size = { width: innerWidth, height: innerHeight };
      // A popup is sized by its opener, after it has begun to load.
      if (target !== window || window !== top || window.opener || !isNew || !wasLaidOut || size.width === 0) return;
      // A phone's screen stays as it is, though its pages zoom and its keyboard comes and goes.
      if (matchMedia('(pointer: coarse)').matches) return;
      const { last } = gestures;
      if (last?.step?.action === 'viewport') {
        gestures.amend(last, { action: 'viewport', ...size });
        gestures.watcher.touch();
      } else gestures.begin({ kind: 'elsewhere' }, () => ({ action: 'viewport', ...size }));
    },
  };
}
