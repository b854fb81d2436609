// Reduces the edits of a field to the shortest typing with the same result.

/** What a run of typing in one field comes to. */
export interface TypedText {
  text: string;
  replace?: true;
  append?: true;
}

/** The shortest typing that takes a field from one value to another. Slips and their corrections leave no trace. */
export function typingBetween(initial: string, final: string): TypedText {
  if (initial === '') return { text: final };
  return final.startsWith(initial) && final !== initial
    ? { text: final.slice(initial.length), append: true }
    : { text: final, replace: true };
}
