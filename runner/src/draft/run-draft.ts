// Replays a spec that a model drafted.
import type { RunResult } from '@witness/shared-schema';
import type { BrowserPool } from '../browser/pool.ts';
import { RequestGuard, withoutQuery } from '../replay/network/request-guard.ts';
import { isOnOrigin } from '../spec/address.ts';
import type { RunOptions } from '../suite/run-options.ts';
import { runSpecs } from '../suite/run-specs.ts';
import { NoVerdict } from '../support/errors.ts';
import { clipped } from '../support/printable.ts';
import { type Draft, withoutSecrets } from './draft-spec.ts';

/**
 * Replays a saved draft with its tabs kept on its origin, since only a run shows where a script or a redirect leads.
 * A page that was kept from leaving is not the app as it works, so the verdict is then ERROR.
 */
export function runDraft(
  file: string,
  { homes }: Draft,
  options: RunOptions & { pool: BrowserPool },
): Promise<RunResult> {
  let guard: RequestGuard | undefined;
  const pool: BrowserPool = {
    ...options.pool,
    async newContext(browser, contextOptions) {
      const context = await browser.newContext(contextOptions);
      guard = await RequestGuard.attach(context, { allowWrites: true });
      guard.restrictTo((url) => homes.some((home) => isOnOrigin(url, home)));
      return context;
    },
  };
  return runSpecs(file, {
    ...options,
    env: { ...(options.env ?? process.env), ...withoutSecrets(homes[0]!).secrets },
    pool,
    onStep(step, job) {
      options.onStep?.(step, job);
      const away = guard?.refused[0];
      if (away === undefined) return;
      throw new NoVerdict(
        `By step ${step.number} the page tried to open ${clipped(withoutQuery(away))}, but a draft stays on its origin. ` +
          'Read the draft: remove what leads there, or run it as a spec of your own.',
      );
    },
  });
}
