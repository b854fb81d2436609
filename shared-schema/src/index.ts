export type { ActionKind, Modifier, Point } from './actions/define.ts';
export { expectedStyles } from './actions/look-checks.ts';
export { nameTarget } from './actions/phrases.ts';
export * from './actions/table.ts';
export * from './format-spec.ts';
export * from './pattern.ts';
export * from './result.ts';
export * from './spec.ts';
