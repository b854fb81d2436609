// Works out what a person meant to type into a field that the page reset meanwhile, as it does when it hydrates.
import type { TypedText } from './typed-text.ts';

/** A page that is older has finished hydrating, and empties a field on purpose. */
const HYDRATES_WITHIN_MS = 30_000;

export const mayHydrate = (): boolean => performance.now() < HYDRATES_WITHIN_MS;

/** `lost` was typed before the reset, and `kept` after it. Undefined if the person has noticed, and begun again. */
export function withLostKeys(lost: string, kept: TypedText): TypedText | undefined {
  const isBegunAgain = kept.replace || (kept.text !== '' && (kept.text.startsWith(lost) || lost.startsWith(kept.text)));
  return lost === '' || isBegunAgain ? undefined : { ...kept, text: lost + kept.text };
}
