// What counts as a secret, by name, by shape and by known value, and how it is masked. The runner and the extension share it.
export { escapeRegExp } from './encodings.ts';
export { createMask, HIDDEN, holdsSecret, holdsValue, mapStrings, type Mask, maskAll, maskData } from './mask.ts';
export * from './names.ts';
export { hasSecretShape, isCommonValue, isRandomValue } from './shapes.ts';
export * from './variables.ts';
