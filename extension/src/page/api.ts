// The types of the page bundles, for the runner, which takes their code as built text.
export type PageCore = typeof import('./bundles/core.ts');
