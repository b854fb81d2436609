// Evaluated in a page to list what can be acted on and checked there.
export { destinationOf } from '../inspect/controls.ts';
export { inspect } from '../inspect/inspect.ts';
export { selectorFor } from '../locate/locate.ts';
