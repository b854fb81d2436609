// What the watcher tells its owner.
import type { Trigger } from '../attribution/attribution.ts';
import type { EffectReport } from './pending-checks.ts';
import type { ViewReport } from './view-writer.ts';

export interface WatcherEvents {
  report(report: EffectReport): void;
  /** The page has settled on something that it had not shown before. Without it, no outline is made. */
  onView?: (report: ViewReport) => void;
  /** A hover or a scroll has turned out to matter. To record it, call `begin`. */
  onTrigger?(trigger: Trigger): void;
  /** Reading the page or writing checks threw, so the gesture's checks are missing. */
  onError(error: unknown): void;
}
