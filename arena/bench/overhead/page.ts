// The page that is measured: about 10,000 elements, most in a table with a checkbox and a button in each row.
const ROWS = 1666;

export const LARGE_PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Orders</title>
<style>.dark{background:#111;color:#eee}.dark td{border-bottom:1px solid #444}.picked{background:#bdf}button:hover{color:#06c}</style>
<h1>Orders</h1><button id="theme">Theme</button><button id="add">Count</button><input aria-label="Note" id="note"><p id="out">-</p>
<table><tbody>${Array.from({ length: ROWS }, (_, row) => `<tr><td>Order ${row}</td><td><input type="checkbox"></td><td><button>Pick</button></td></tr>`).join('')}</tbody></table>
<script>
  let count = 0;
  const say = (words) => { out.textContent = words + ' ' + ++count; requestAnimationFrame(() => setTimeout(() => window.doneAt = Date.now())); };
  theme.onclick = () => { document.body.classList.toggle('dark'); say('Theme'); };
  add.onclick = () => say('Count');
  note.onkeydown = (event) => event.key === 'Enter' && say('Note');
  document.querySelector('table').onclick = ({ target }) => { target.closest('tr').classList.toggle('picked'); say('Picked'); };

  // The recorder's listeners run before any of the page's, so the time until the first of those is what it adds.
  window.delays = [];
  for (const type of ['pointerdown', 'pointerup', 'click', 'keydown', 'beforeinput', 'input', 'keyup']) {
    addEventListener(type, (event) => delays.push(performance.now() - event.timeStamp), true);
  }
</script>`;
