// Views: the outline of a settled page, and comparing a page with one. All of it is pure, and loads no schema.
export * from './compare-view.ts';
export * from './comparison.ts';
export * from './group-by.ts';
export * from './make-outline.ts';
export * from './new-parts.ts';
export * from './outline.ts';
export * from './viewed-page.ts';
export * from './wireframes.ts';
