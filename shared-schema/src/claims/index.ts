// Chooses a gesture's checks from its evidence. It loads no schema, so page code can import it cheaply.
export { chooseChecks, keyOf } from './choose.ts';
export type * from './evidence.ts';
export { type Candidate, sceneOf } from './scene.ts';
export { textDigests } from './text/blocks.ts';
export { isInList, pathOf } from './text/news.ts';
export { wordsShownIn } from './kinds/awaited.ts';
export { SCORE } from './scores.ts';
