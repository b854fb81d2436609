// In the browser: the view buttons and the slider of a comparison of screenshots.
export function enableComparisons(): void {
  for (const comparison of document.querySelectorAll<HTMLElement>('.comparison')) {
    const buttons = [...comparison.querySelectorAll('button')];
    for (const button of buttons) {
      button.addEventListener('click', () => {
        comparison.dataset.view = button.dataset.show;
        for (const other of buttons) other.setAttribute('aria-pressed', String(other === button));
      });
    }
    const slider = comparison.querySelector('input');
    slider?.addEventListener('input', () => comparison.style.setProperty('--divide', `${slider.value}%`));
  }
}
