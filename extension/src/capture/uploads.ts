// Records chosen and dropped files as `upload` steps.
import type { StepInput } from '@witness/shared-schema';
import type { Target } from '../page/selectors/selector-writer.ts';
import type { Gestures } from './gestures.ts';

/** Larger files would make a spec unreadable, so they are named by path. */
const LARGEST_EMBEDDED = 100_000;

type Upload = StepInput<'upload'>;

async function describe(file: File): Promise<Upload['files'][number]> {
  if (file.size > LARGEST_EMBEDDED) return `fixtures/${file.name}`;
  const bytes = new Uint8Array(await file.arrayBuffer());
  return {
    name: file.name,
    type: file.type || undefined,
    base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')),
  };
}

export interface Chosen {
  files: File[];
  /** The input, or for a drop the element dropped on. Absent for an input that is not in the page. */
  element?: Element;
  isDrop?: boolean;
  /** The page opened the chooser from a click on something else, which is then the step's element. */
  isByLastClick?: boolean;
}

export const recordUpload = (gestures: Gestures, chosen: Chosen): void =>
  void record(gestures, chosen).catch((error: unknown) =>
    gestures.send({ type: 'internal-error', message: String(error) }),
  );

async function record(gestures: Gestures, { files, element, isDrop, isByLastClick }: Chosen): Promise<void> {
  const { last } = gestures;
  const opener =
    isByLastClick && last?.target && /^(click|tap|press)$/.test(last.step?.action ?? '') ? last : undefined;
  if (!opener && !element)
    return gestures.flag('Files were chosen in a way that cannot be replayed, and that was not recorded.');
  const stepFor = (target: Partial<Target>, given: Upload['files']): Upload => ({
    action: 'upload',
    ...(target as Target),
    files: given,
    drop: isDrop,
  });
  const byPath = files.map(({ name }) => `fixtures/${name}`);
  if (opener) {
    gestures.amend(opener, stepFor(opener.target!, byPath));
    gestures.watcher.touch();
  } else gestures.prepare();
  const gesture = opener ?? gestures.begin({ kind: 'typing', element }, (target) => stepFor(target, byPath));

  const described = await Promise.all(files.map((file, at) => describe(file).catch(() => byPath[at]!)));
  gestures.amend(gesture, stepFor(gesture.target!, described));
  for (const path of described.filter((file) => typeof file === 'string')) {
    gestures.flag(
      `This file is too large to keep in the spec. Put it at ${path}, under the folder from which you run Witness.`,
    );
  }
}
