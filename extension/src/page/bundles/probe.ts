// Evaluated in a page that the probe has opened. What a gesture changes is told by the recorder's watcher, not by this.
export { brokenImages, isBlank } from '../inspect/damage.ts';
export { watchMarks } from '../inspect/marks.ts';
export { watchOutlets } from '../inspect/outlets.ts';
export { reachOf } from '../inspect/reach.ts';
export { fillsOfPage, survey } from '../inspect/survey.ts';
export { visibleText } from '../read/text.ts';
