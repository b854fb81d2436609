import type { ComponentChildren, VNode } from 'preact';
import { Icon, type IconName } from './icons.tsx';

export type Tone = 'pass' | 'fail' | 'warn' | 'accent' | 'quiet';

interface NoteProps {
  tone?: Tone;
  icon?: IconName;
  children: ComponentChildren;
}

export function Note({ tone = 'warn', icon = 'warning', children }: NoteProps): VNode {
  return (
    <div class={`note tone-${tone}`}>
      <Icon name={icon} />
      <div>{children}</div>
    </div>
  );
}
