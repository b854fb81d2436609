// A titled section. `aside` is shown at the end of the title's line.
import type { ComponentChildren, RenderableProps, VNode } from 'preact';

type SectionProps = RenderableProps<{ title: string; aside?: ComponentChildren }>;

export function Section({ title, aside, children }: SectionProps): VNode {
  return (
    <section>
      <div class="section-title">
        <h2>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}
