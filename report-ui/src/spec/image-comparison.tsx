// Compares screenshots side by side or with a slider, which overlays them by CSS so that each is embedded once.
import type { ResultImage } from '@witness/shared-schema';
import type { VNode } from 'preact';
import { useImageSources } from './image-sources.ts';
import { Picture } from './picture.tsx';

/** In the order in which they stand side by side. */
const CAPTIONS = { baseline: 'Baseline', before: 'Before', actual: 'Actual', after: 'After', diff: 'Difference' };

export const isCompared = ({ role }: ResultImage): boolean => role in CAPTIONS;

export function Comparison({ images = [] }: { images?: ResultImage[] }): VNode | null {
  const sourceOf = useImageSources();
  const shown = Object.entries(CAPTIONS).flatMap(([role, caption]) =>
    images.filter((image) => image.role === role).map((image) => ({ image, caption })),
  );
  const [first, second] = shown;
  if (!first) return null;
  const widest = Math.max(...shown.map(({ image }) => sourceOf(image.path).size?.width ?? 0));
  return (
    <div
      class="comparison"
      data-view="sides"
      style={{ '--count': shown.length, '--widest': widest > 0 ? `${widest}px` : '100%' }}
    >
      {second && (
        <div class="segments needs-script" role="group" aria-label="Way to compare">
          <button type="button" data-show="sides" aria-pressed="true">
            Side by side
          </button>
          <button type="button" data-show="slider" aria-pressed="false">
            Slider
          </button>
        </div>
      )}
      <div class="compared">
        {shown.map(({ image, caption }) => (
          <figure key={image.path}>
            <figcaption>{caption}</figcaption>
            <Picture image={image} alt={`${caption} picture`} commonWidth={widest} />
          </figure>
        ))}
        {second && <input type="range" aria-label={`Divide between ${first.caption} and ${second.caption}`} />}
      </div>
    </div>
  );
}
