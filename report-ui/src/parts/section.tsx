import type { ComponentChildren, VNode } from 'preact';

interface SectionProps {
  title: string;
  /** Stands at the end of the title's line. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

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
