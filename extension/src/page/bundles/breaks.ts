// What `witness strength` puts in every frame before the page's own scripts.
export { installBreaker } from '../agent/mutants/mutator.ts';
