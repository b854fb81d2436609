// Evaluated in a page that the probe has opened. What a gesture changes is told by the recorder's watcher, not by this.
export { brokenImages, isBlank } from '../agent/inspect/broken-content.ts';
export { watchMarks } from '../agent/inspect/markup-changes.ts';
export { watchOutlets } from '../agent/inspect/side-effects.ts';
export { reachOf } from '../agent/inspect/reach.ts';
export { fillsOfPage, survey } from '../agent/inspect/control-plans.ts';
export { visibleText } from '../dom/text.ts';
