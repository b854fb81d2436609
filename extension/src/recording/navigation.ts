// Follows a tab's history, and writes the steps for Back, Forward, reload and the address bar.
import type { StepInput } from '@witness/shared-schema';
import type { Arrival } from './messages.ts';

/** The places of a tab's history that the recording has seen, and which it is at. */
export interface TabHistory {
  keys: string[];
  at: number;
}

export function openStep(url: string, base: string): StepInput<'goto'> {
  return url.startsWith(`${base}/`) ? { action: 'goto', path: url.slice(base.length) } : { action: 'goto', url };
}

export function followHistory({ keys, at }: TabHistory, { historyKey, how }: Arrival): TabHistory {
  if (keys.includes(historyKey)) return { keys, at: keys.indexOf(historyKey) };
  if (how === 'replace' || how === 'reload')
    return { keys: keys.toSpliced(Math.max(at, 0), 1, historyKey), at: Math.max(at, 0) };
  return { keys: [...keys.slice(0, at + 1), historyKey], at: at + 1 };
}

/** What the person did, with the browser's own controls, to bring this page. */
export function personSteps({ keys, at }: TabHistory, arrival: Arrival, base: string): StepInput[] {
  if (arrival.how === 'reload' && at >= 0) return [{ action: 'reload' }];
  const distance = keys.indexOf(arrival.historyKey) - at;
  // A replay's history begins where the recording did, so a place before that is opened by its address.
  if (arrival.how !== 'traverse' || !keys.includes(arrival.historyKey)) return [openStep(arrival.url, base)];
  return Array.from({ length: Math.abs(distance) }, () => ({ action: distance < 0 ? 'back' : 'forward' }));
}
