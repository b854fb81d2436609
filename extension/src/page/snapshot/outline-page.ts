// Makes the outline of the page as it is, for the recorder, `enrich` and `update`.
import { type Circumstances, isVolatile } from '@witness/shared-schema/evidence';
import { makeOutline, type Outline, type OutlineOptions } from '@witness/shared-schema/views';
import type { LiveSnapshot } from './live-snapshot.ts';
import { atAnimationsEnd } from './read-ahead.ts';
import { viewPage } from './view-page.ts';

/** A shorter entry, such as one key, is found in any text. */
const SHORTEST_TYPED = 3;

export function outlinePage(
  snapshot: LiveSnapshot,
  circumstances: Circumstances,
  options: OutlineOptions,
): Outline | undefined {
  const typed = circumstances.typed
    .filter(({ length }) => length >= SHORTEST_TYPED)
    .map((entry) => entry.toLowerCase());
  return atAnimationsEnd(snapshot.shadowRoots, new Set(), () =>
    makeOutline(viewPage(snapshot), {
      ...options,
      isVolatile: (text) =>
        typed.some((entry) => text.toLowerCase().includes(entry)) ||
        isVolatile(text, circumstances) ||
        (options.isVolatile?.(text) ?? false),
    }),
  );
}
