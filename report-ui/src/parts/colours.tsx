// Finds CSS colours in text, and shows a swatch beside each.
import type { VNode } from 'preact';

/** Narrow on purpose: a match goes into a style attribute, and the text may be a page's. */
const COLOUR_FUNCTION = /(\b(?:rgba?|hsla?|oklch|oklab|lab|lch|color)\([\w\s.,%/+-]{1,80}\))/;
/** Only as a whole value, because in a sentence #add is more likely a selector. */
const HEX_COLOUR = /^(#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8}))$/i;

/** Colours stand at the odd indexes. */
const splitAtColours = (text: string): string[] => text.split(HEX_COLOUR.test(text) ? HEX_COLOUR : COLOUR_FUNCTION);

export const coloursIn = (text: string): string[] => splitAtColours(text).filter((_, index) => index % 2 === 1);

export function Swatch({ colour }: { colour: string }): VNode {
  return <span class="swatch" style={{ '--colour': colour }} />;
}

export function WithSwatches({ text }: { text: string }): VNode {
  const parts = splitAtColours(text).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span class="colour" key={index}>
        <Swatch colour={part} />
        {part}
      </span>
    ),
  );
  return <>{parts}</>;
}
