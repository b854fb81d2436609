// In the browser: the button that copies the fix request.
const CONFIRMATION_MS = 2000;

/** A CI server may show the report over plain HTTP or in a sandbox, where there is no clipboard API. */
async function copy(source: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(source.textContent);
    return true;
  } catch {
    source.closest('details')?.setAttribute('open', '');
    source.scrollIntoView({ block: 'nearest' });
    getSelection()?.selectAllChildren(source);
    return document.execCommand('copy');
  }
}

export function enableCopying(): void {
  const button = document.querySelector('[data-copy]');
  const label = button?.querySelector('span');
  const source = document.getElementById('fix-request');
  if (!button || !label || !source) return;
  const resting = label.textContent;
  button.addEventListener('click', () => {
    void copy(source).then((copied) => {
      label.textContent = copied ? 'Copied' : 'Selected: now copy it';
      setTimeout(() => (label.textContent = resting), CONFIRMATION_MS);
    });
  });
}
