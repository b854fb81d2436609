// Types for @bramus/specificity. The package ships types, but its `exports` hides them.
declare module '@bramus/specificity' {
  export default class Specificity {
    static calculate(selector: string): Specificity[];
    toArray(): number[];
  }
}
