// In the browser: shows a picture large, in a dialog. The arrow keys step through its filmstrip or comparison.
const ARROW_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

function enlarge(first: Element): void {
  const group = [...(first.closest('.film, .compared')?.querySelectorAll('.picture') ?? [first])];
  const dialog = document.createElement('dialog');
  const [bar, caption, close] = [
    document.createElement('div'),
    document.createElement('p'),
    document.createElement('button'),
  ];
  const stage = document.createElement('div');
  let index = group.indexOf(first);

  const show = (): void => {
    const sheet = group[index]?.firstElementChild?.cloneNode(true);
    if (!(sheet instanceof HTMLElement)) return;
    sheet.removeAttribute('style');
    const position = group.length > 1 ? ` (${index + 1} of ${group.length}, use ← and →)` : '';
    caption.textContent = `${sheet.querySelector('img')?.alt}${position}`;
    stage.replaceChildren(sheet);
    stage.querySelector('.outline')?.scrollIntoView({ block: 'nearest' });
  };

  Object.assign(close, { className: 'button', textContent: 'Close' });
  Object.assign(dialog, { className: 'card enlarged', ariaLabel: 'Enlarged picture' });
  caption.ariaLive = 'polite';
  bar.append(caption, close);
  dialog.append(bar, stage);
  dialog.addEventListener('click', () => dialog.close());
  dialog.addEventListener('close', () => dialog.remove());
  dialog.addEventListener('keydown', ({ key }) => {
    const step = ARROW_STEPS[key];
    if (!step) return;
    index = (index + step + group.length) % group.length;
    show();
  });
  document.body.append(dialog);
  dialog.showModal();
  show();
}

export function enableLightbox(): void {
  document.addEventListener('click', (event) => {
    const picture = event.target instanceof Element && event.target.closest('.picture');
    if (!picture || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    enlarge(picture);
  });
}
