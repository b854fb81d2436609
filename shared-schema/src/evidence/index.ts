// What a page showed, as plain data, and the pure functions on it. It loads no schema, so page code can import it cheaply.
export * from './diff.ts';
export * from './differences.ts';
export * from './snapshot.ts';
export * from './snapshot-text.ts';
export * from './volatile.ts';
export * from './dates.ts';
