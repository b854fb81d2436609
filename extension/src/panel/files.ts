// Names and downloads the files that the panel gives out.
import { fileStem } from '@witness/shared-schema';
import type { Recording } from '../recording/model.ts';
import { titleOf } from '../recording/title.ts';

/** The name that its file has had, or else one from its title. */
export const fileNameOf = (recording: Recording): string =>
  (recording.saved?.file ?? recording.imported?.name)?.split('/').at(-1) ??
  `${fileStem(titleOf(recording), 'witness')}.spec.json`;

/** Through a link, which needs no `downloads` permission. */
export function download(name: string, json: string): void {
  const href = URL.createObjectURL(new Blob([json], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
