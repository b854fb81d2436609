// Put in a frame only to speak of a break that a spec missed, as it brings the selector code.
export { advise, findRule, nameFrame } from '../agent/mutants/suggest-check.ts';
