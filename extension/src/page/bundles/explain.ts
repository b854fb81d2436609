// Put in a frame only when a step fails there, as it brings the selector and cascade code.
export { explainOperations as operations } from '../agent/causes/explain.ts';
