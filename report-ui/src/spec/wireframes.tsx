// Draws a failed view's recorded and present outlines side by side, with the difference marked.
import type { Wireframes } from '@witness/shared-schema';
import type { VNode } from 'preact';

type Shape = Wireframes['recorded'][number];

const TEXT_PX = 15;
const CHARACTER_PX = 7.5;
/** Words that were not kept are drawn as a bar of at most this length. */
const BAR_PX = 120;
/** How far below the screen the drawings reach for a marked element, in screens. */
const MOST_SCREENS = 1.6;
const MARGIN_PX = 24;

function Words({ shape: { kind, x, y, width, height, words = '', color } }: { shape: Shape }): VNode | null {
  const inset = kind === 'control' ? 8 : 2;
  const middle = y + Math.min(height / 2, 2 * TEXT_PX);
  if (words === '*')
    return (
      <rect
        class="bar"
        x={x + inset}
        y={middle - 4}
        width={Math.max(0, Math.min(width - 2 * inset, BAR_PX))}
        height={8}
        rx={4}
        fill={color}
      />
    );
  // An icon's name has no room in its box.
  if (words === '' || words.length * CHARACTER_PX > 2 * width) return null;
  const isTight = words.length * CHARACTER_PX > width - inset;
  return (
    <text
      x={x + (isTight ? 0 : inset)}
      y={middle}
      font-size={TEXT_PX}
      fill={color}
      textLength={isTight ? width : undefined}
      lengthAdjust="spacingAndGlyphs"
    >
      {words}
    </text>
  );
}

function Drawing({
  shapes,
  width,
  height,
  label,
}: {
  shapes: Shape[];
  width: number;
  height: number;
  label: string;
}): VNode {
  const boxOf = ({ x, y, width, height }: Shape): Record<string, number> => ({ x, y, width, height });
  return (
    <svg class="wireframe" viewBox={`0 0 ${width} ${height}`} role="img" aria-label={label}>
      {shapes.map((shape, index) => (
        <g key={index}>
          <rect {...boxOf(shape)} class={shape.kind} fill={shape.fill ?? 'none'} stroke={shape.border} />
          <Words shape={shape} />
        </g>
      ))}
      {shapes.map((shape, index) => shape.isMarked && <rect key={index} {...boxOf(shape)} class="marked" />)}
    </svg>
  );
}

export function WireframePair({ wireframes: { width, height, recorded, present } }: { wireframes: Wireframes }): VNode {
  const tops = [...recorded, ...present].flatMap(({ isMarked, y, height: own }) =>
    isMarked ? y + Math.min(own, height / 4) + MARGIN_PX : [],
  );
  const size = { width, height: Math.min(Math.max(height, ...tops), height * MOST_SCREENS) };
  return (
    <div class="wireframes">
      <figure class="tone-pass">
        <figcaption>As recorded</figcaption>
        <Drawing shapes={recorded} {...size} label="The outline as it was recorded, with what was lost marked" />
      </figure>
      <figure class="tone-fail">
        <figcaption>Now</figcaption>
        <Drawing shapes={present} {...size} label="The same elements now, with what differs marked" />
      </figure>
    </div>
  );
}
