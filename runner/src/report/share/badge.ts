// Draws a result as an SVG badge.
import type { RunResult } from '@witness/shared-schema';
import { makeBadge } from 'badge-maker';
import { shortCommitOf } from '../../support/commit.ts';
import { printable } from '../../support/printable.ts';

/** White text has a contrast of at least 4.5 on each. */
const COLORS = { PASS: '#1a7f37', FAIL: '#cf222e', ERROR: '#9a6700' };

/** `witness | PASS 12/12 · a1b2c3d`, as SVG. The count is of specs. */
export function drawBadge(run: RunResult, { label = 'witness' }: { label?: string } = {}): string {
  if (run.shard && run.shard.count > 1) {
    throw new Error(`This is shard ${run.shard.index}/${run.shard.count}, not the suite. Merge the shards first.`);
  }
  const message = [`${run.verdict} ${run.passed}/${run.total}`, shortCommitOf(run)].filter(Boolean).join(' · ');
  return makeBadge({ label: printable(label), message: printable(message), color: COLORS[run.verdict] });
}
