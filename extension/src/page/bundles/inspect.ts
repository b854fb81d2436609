// Evaluated in a page to list what can be acted on and checked there.
export { destinationOf } from '../agent/inspect/controls.ts';
export { inspect } from '../agent/inspect/inspect.ts';
export { selectorFor } from '../selectors/locate.ts';
