// What a page showed, as plain data, and the pure functions on it. It loads no schema, so page code can import it cheaply.
export * from './diff.ts';
export * from './differences.ts';
export * from './snapshot.ts';
export * from './snapshot-text.ts';
export * from './volatile.ts';
export * from './dates.ts';
export * from './find-list.ts';
export * from './find-text.ts';
export * from './node-kinds.ts';
export * from './watched-styles.ts';
export * from '../text/digest.ts';
export * from '../text/selector-parts.ts';
export * from './fingerprint.ts';
export * from '../text/relative-date.ts';
export { escapeText, substitute } from '../text/substitute.ts';
export { validLocale } from '../text/calendar.ts';
