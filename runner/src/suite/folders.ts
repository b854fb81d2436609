// Names each spec's output folder.
import { RESERVED_ON_WINDOWS } from '../support/paths.ts';

/** File systems allow 255 bytes; a character may take four. */
const LONGEST_NAME = 60;
/** What the output folder itself holds. */
const RESERVED = /^(report\.html|result\.json|diffs|baselines)$/i;

const safe = (name: string): string =>
  Array.from(name.replace(/[^\p{L}\p{N}\p{M} ._-]+/gu, '-'))
    .slice(-LONGEST_NAME)
    .join('')
    .replace(/^[ .-]+|[ .]+$/g, '')
    .replace(RESERVED_ON_WINDOWS, '$1-2$2') || 'spec';
/** macOS and Windows take these forms for one name. */
const folded = (name: string): string => name.normalize('NFC').toLowerCase();

/** A folder name for each spec: its file's name, with the path before it where two files share one. */
export function folderNames(specs: { name: string; suffix?: string }[]): string[] {
  const forms = specs.map(({ name, suffix }) => {
    const path = name.replace(/\.jsonc?$/i, '');
    const finish = (stem: string): string => safe(suffix ? `${stem}-${suffix}` : stem);
    return { short: finish(path.split('/').at(-1) ?? path), long: finish(path) };
  });
  const uses = new Map<string, number>();
  for (const { short } of forms) uses.set(folded(short), (uses.get(folded(short)) ?? 0) + 1);
  const taken = new Set<string>();
  return forms.map(({ short, long }) => {
    const wanted = uses.get(folded(short)) === 1 ? short : long;
    let name = wanted;
    for (let copy = 2; taken.has(folded(name)) || RESERVED.test(name); copy++) name = `${wanted}-${copy}`;
    taken.add(folded(name));
    return name;
  });
}
