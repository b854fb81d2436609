// Turns what was captured during a run or a recording into the file beside its spec.
import { NoVerdict } from '../../support/errors.ts';
import { displayPath } from '../../support/paths.ts';
import type { NetworkCapture } from './capture.ts';
import { harFileOf, writeHar } from './har-file.ts';
import type { SavedNetwork } from './har.ts';
import { OTHER_WAYS } from './server-rendering.ts';
import { type MaskWith, withStandIns } from './stand-ins.ts';

interface Saving extends Pick<SavedNetwork, 'base' | 'timezone' | 'seed'> {
  specFile: string;
  cwd: string;
  maskWith: MaskWith;
  /** The app is a static folder, so no server renders its pages. */
  isStatic?: boolean;
}

/** Gives the file's name. Throws, and writes nothing, if an offline run could not work. */
export function saveNetwork(
  capture: NetworkCapture,
  { specFile, cwd, maskWith, isStatic, base, timezone, seed }: Saving,
): { name: string; warning?: string } {
  const captured = capture.entries();
  const { proof, sign, hasPageWithText } = capture.rendering;
  if (proof) throw new NoVerdict(`The network was not saved: ${proof}. ${OTHER_WAYS}`);
  const file = harFileOf(specFile);
  writeHar(file, cwd, {
    savedAt: new Date().toISOString(),
    base: base?.replace(/(?<=\/\/)[^/@]*@|[?#].*/g, ''),
    timezone: timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
    seed,
    ...withStandIns(captured, maskWith),
  });
  const doubt = captured.length === 0 && hasPageWithText ? 'The pages made no data request to save.' : sign;
  return { name: displayPath(file, cwd), warning: doubt && !isStatic ? `${doubt} ${OTHER_WAYS}` : undefined };
}
