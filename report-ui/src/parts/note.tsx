// A coloured message with an icon.
import type { RenderableProps, VNode } from 'preact';
import { Icon, type IconName } from './icons.tsx';

export type Tone = 'pass' | 'fail' | 'warn' | 'accent' | 'quiet';

type NoteProps = RenderableProps<{ tone?: Tone; icon?: IconName }>;

export function Note({ tone = 'warn', icon = 'warning', children }: NoteProps): VNode {
  return (
    <div class={`note tone-${tone}`}>
      <Icon name={icon} />
      <div>{children}</div>
    </div>
  );
}
