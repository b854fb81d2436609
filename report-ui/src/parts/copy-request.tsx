// The fix request and its copy button. The text is in the page, so it can be read, and copied with scripts off.
import type { VNode } from 'preact';
import { Icon } from './icons.tsx';

export function CopyRequestButton(): VNode {
  return (
    <button type="button" class="button primary needs-script" data-copy>
      <Icon name="copy" />
      <span aria-live="polite">Copy for my agent</span>
    </button>
  );
}

export function RequestText({ text }: { text: string }): VNode {
  return (
    <details class="request">
      <summary>Read the fix request</summary>
      <pre id="fix-request">{text}</pre>
    </details>
  );
}
