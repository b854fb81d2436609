// Names and downloads the files that the panel gives out.
import type { Recording } from '../recording/model.ts';

const LONGEST_NAME = 60;

/** "Sign in & out" becomes `sign-in-out`. */
export function fileStem(name: string, fallback: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return Array.from(words.join('-')).slice(0, LONGEST_NAME).join('').replace(/-$/, '') || fallback;
}

/** The name that its file has had, or else one from its title. */
export const fileNameOf = ({ name, saved, imported }: Recording): string =>
  (saved?.file ?? imported?.name)?.split('/').at(-1) ?? `${fileStem(name, 'witness')}.spec.json`;

/** Through a link, which needs no `downloads` permission. */
export function download(name: string, json: string): void {
  const href = URL.createObjectURL(new Blob([json], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
