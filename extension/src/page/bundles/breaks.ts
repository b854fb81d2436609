// What `witness strength` puts in every frame before the page's own scripts.
export { installBreaker } from '../breaks/breaker.ts';
