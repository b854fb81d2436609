// The card for one finding of `probe` or `strength`.
import type { Finding } from '@witness/shared-schema';
import type { VNode } from 'preact';
import { WithSwatches } from '../parts/colours.tsx';
import { Comparison, isCompared } from './image-comparison.tsx';
import { Causes } from './failure-details.tsx';
import { Picture } from './picture.tsx';

export function FindingCard({ finding, causesTitle }: { finding: Finding; causesTitle?: string }): VNode {
  const { kind, selector, source, detail, causes, suggestion, images = [] } = finding;
  const picture = images.find((image) => !isCompared(image));
  return (
    <article class="card stack problem">
      <div>
        <h3>
          <WithSwatches text={detail} />
        </h3>
        <p class="step-facts">
          <span class="badge tone-warn">{kind}</span>
          {selector && <code>{selector}</code>}
          {source && (
            <span>
              at <code>{source}</code>
            </span>
          )}
        </p>
      </div>
      <div class="evidence">
        <div class="stack">
          <Causes causes={causes} title={causesTitle} />
          {suggestion && (
            <figure class="suggestion">
              <figcaption>The check that would catch it</figcaption>
              <pre>{suggestion}</pre>
            </figure>
          )}
        </div>
        {picture && <Picture image={picture} alt="The page where this was found" />}
      </div>
      <Comparison images={images} />
    </article>
  );
}
