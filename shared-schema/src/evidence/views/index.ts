// Views: the outline of a settled page, and comparing a page with one. All of it is pure, and loads no schema.
export * from './compare-view.ts';
export * from './comparison.ts';
export { textOf, wordsIn } from './elements.ts';
export * from './group-by.ts';
export * from './make-outline.ts';
export * from './new-parts.ts';
export * from './outline.ts';
export { PageIndex } from './page-index.ts';
export * from './role-controls.ts';
export * from './viewed-page.ts';
export * from './wireframes.ts';
