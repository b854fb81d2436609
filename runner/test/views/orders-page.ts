// An ordinary page of an app, with a header, a side bar, cards, tabs, a table and a form.
const ROWS = [
  ['Ada', 'paid'],
  ['Ben', 'late'],
  ['Cyd', 'paid'],
].map(
  ([name, state]) =>
    `<tr><td><a href="#${name}">${name}</a></td><td><span class="badge ${state}">${state}</span></td></tr>`,
);

export const STYLES = `
:root{--brand:#1d4ed8}
body{margin:0;font-family:sans-serif;color:#111}
header{display:flex;gap:16px;align-items:center;padding:12px;background:#123;color:#fff}
header a{color:#fff}
.logo{width:40px}
.menu{display:flex;flex-wrap:wrap;gap:12px;margin:0;list-style:none}
.page{display:flex}
aside{width:240px;height:420px;overflow:auto;background:#eee}
main{flex:1;padding:24px}
.cards{display:grid;grid-template-columns:repeat(3,1fr);gap:16px}
.card{border:1px solid #bbb;border-radius:4px;padding:16px}
.pane{display:none}
.pane.open{display:block}
.badge{background:#ddd}
.badge.late{background:#fcc}
.error{color:#c00}
.button{border:0;padding:8px 16px;background:#ccc}
.primary{background:var(--brand);color:#fff}
.primary:hover{background:#000}
.quiet{background:#0a7;color:#fff}`;

const LOGO = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400"/>')}`;

export const TABLE_ROWS = ROWS.join('');

export const ORDERS_PAGE = `<style>${STYLES}</style>
<header><img class="logo" src="${LOGO}"><nav><ul class="menu"><li><a href="#orders">Orders</a></li><li><a href="#team">Team</a></li></ul></nav></header>
<div class="page"><aside><p style="height:300px">Filters</p><button>Clear</button></aside><main><h1>Open orders</h1>
<div class="cards">${['Due', 'Sent', 'Lost'].map((name) => `<div class="card"><h2>${name}</h2><p>4</p></div>`).join('')}</div>
<div><div class="pane open" id="list"><table><thead><tr><th>Name</th><th>State</th></tr></thead><tbody>${TABLE_ROWS}</tbody></table></div><div class="pane" id="map">No map yet</div></div>
<form><p><label>Name <input id="name"></label></p><p><label>Town <input id="town"></label></p><p class="error">A name is needed</p>
<button type="button" class="button">Export</button> <button type="button" class="button primary">Save</button></form>
<div role="status">All saved <button>Undo</button></div></main></div>`;
