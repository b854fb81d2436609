// Put in a frame only for an `expect_effect` step.
export { effectOperations as operations } from '../agent/steps/effect.ts';
