// The conditions that must not matter to a spec. Each replay of `stabilize` is under the next one.
import { availableParallelism, loadavg } from 'node:os';
import type { Page } from 'playwright-core';
import type { Spec } from '@witness/shared-schema';
import type { ReplayHooks } from '../../replay/options.ts';
import { ignoreIfPageGone } from '../../replay/page-gone.ts';

export interface Condition {
  name: string;
  hooks: Pick<ReplayHooks, 'onContext' | 'pixelRatio'>;
}

/** About a shared CI machine's. */
const SLOW = { cpuRate: 2, latencyMs: 60 };

async function slowDown(page: Page): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  // A machine whose cores are all busy is slow as it is, and throttling would bring its pages to a halt.
  if (loadavg()[0]! < availableParallelism())
    await devtools.send('Emulation.setCPUThrottlingRate', { rate: SLOW.cpuRate });
  await devtools.send('Network.enable');
  await devtools.send('Network.emulateNetworkConditions', {
    offline: false,
    latency: SLOW.latencyMs,
    downloadThroughput: -1,
    uploadThroughput: -1,
  });
}

export function conditionsFor({ browser = 'chromium', steps }: Spec): Condition[] {
  const slow: Condition = {
    name: 'on a slow machine and network',
    hooks: { onContext: (context) => context.on('page', (page) => slowDown(page).catch(ignoreIfPageGone)) },
  };
  const dense: Condition = { name: 'at another pixel ratio', hooks: { pixelRatio: 1.5 } };
  // Only Chromium can be slowed down, and a baseline holds for one pixel ratio.
  const hasBaselines = steps.some(({ action }) => action === 'expect_screenshot');
  return [
    { name: 'as recorded', hooks: {} },
    ...(browser === 'chromium' ? [slow] : []),
    ...(hasBaselines ? [] : [dense]),
  ];
}
