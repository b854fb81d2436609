// The formats of specs and results, which the extension, the runner and the report share.
export type { ActionKind, Modifier, Point } from './actions/define.ts';
export { expectedStyles } from './actions/visual-checks.ts';
export { nameTarget } from './actions/phrases.ts';
export * from './actions/table.ts';
export * from './field-order.ts';
export * from './format-spec.ts';
export * from './pattern.ts';
export * from './result.ts';
export * from './spec.ts';
export * from './json-schema.ts';
export { checkFlow } from './parse/check-step-order.ts';
export * from './parse/check-spec.ts';
export { isError, type Issue, type Path } from './parse/issue.ts';
export * from './parse/limits.ts';
export * from './parse/parse-spec.ts';
export * from './parse/positions.ts';
export * from './parse/suggest.ts';
export * from './typed-text.ts';
