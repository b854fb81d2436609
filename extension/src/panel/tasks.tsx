// A numbered list of things to do, and the text in it that can be copied.
import type { ComponentChildren, VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { Button } from './controls.tsx';
import { Say, useAttempt } from './toast.tsx';

export function useCopy(): (text: string, what: string) => void {
  const say = useContext(Say);
  const attempt = useAttempt();
  return (text, what) =>
    attempt(() => navigator.clipboard.writeText(text).then(() => say({ text: `Copied the ${what}.` })));
}

export function Snippet({ text, what }: { text: string; what: string }): VNode {
  const copy = useCopy();
  return (
    <div class="snippet">
      <pre>{text}</pre>
      <Button label={`Copy the ${what}`} icon="copy" look="quiet square" onClick={() => copy(text, what)} />
    </div>
  );
}

export function Task({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <li>
      <div class="stack">
        <h2>{title}</h2>
        {children}
      </div>
    </li>
  );
}
