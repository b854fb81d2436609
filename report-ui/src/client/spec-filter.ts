// In the browser: filters the list of specs in a suite's report.
export function enableFiltering(): void {
  const form = document.querySelector<HTMLFormElement>('.filters');
  const search = form?.querySelector<HTMLInputElement>('[type=search]');
  const list = document.querySelector<HTMLElement>('.specs');
  const status = document.getElementById('matches');
  if (!form || !search || !list || !status) return;
  const rows = [...list.querySelectorAll<HTMLElement>('.spec')].map((row) => ({
    row,
    groups: row.dataset.groups?.split(' ') ?? [],
    text: `${row.querySelector('.stack')?.textContent} ${row.dataset.words}`.toLowerCase(),
  }));

  const apply = (): void => {
    const group = form.querySelector<HTMLInputElement>(':checked')?.value;
    const words = search.value.toLowerCase().split(/\s+/);
    for (const { row, groups, text } of rows) {
      row.hidden = !((!group || groups.includes(group)) && words.every((word) => text.includes(word)));
    }
    const shown = rows.filter(({ row }) => !row.hidden).length;
    list.hidden = shown === 0;
    if (shown === rows.length) status.textContent = '';
    else status.textContent = shown === 0 ? 'No spec matches.' : `Showing ${shown} of ${rows.length}.`;
  };

  form.addEventListener('input', apply);
  form.addEventListener('submit', (event) => event.preventDefault());
  // Coming back from a spec's report, the browser restores the form but fires no input event.
  addEventListener('pageshow', () => requestAnimationFrame(apply));
  addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target === search) return;
    event.preventDefault();
    search.focus();
  });
}
