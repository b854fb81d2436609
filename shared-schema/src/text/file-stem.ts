// Makes a file's name from a title.
const LONGEST_NAME = 60;

/** "Sign in & out" becomes `sign-in-out`. */
export function fileStem(name: string, fallback: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return Array.from(words.join('-')).slice(0, LONGEST_NAME).join('').replace(/-$/, '') || fallback;
}
