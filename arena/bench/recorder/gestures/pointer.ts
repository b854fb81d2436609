// Clicks, hovers, drags and scrolling.
import type { GestureCase } from '../gesture-case.ts';
import { shows, styleOf } from '../page-queries.ts';
import { edit } from '../subject.ts';

export const POINTER_CASES: GestureCase[] = [
  {
    name: 'menu that opens by CSS hover',
    page: `<style>nav ul{display:none;margin:0}nav:hover ul{display:block}nav{width:9em}</style>
      <nav><span>Account</span><ul><li><a href="#" onclick="out.textContent='Settings page'">Settings</a></ul></nav><p id="out">Home page</p>`,
    async journey({ page, click, hover }) {
      await hover(page.getByText('Account'));
      await click(page.getByRole('link', { name: 'Settings' }));
    },
    works: (page) => shows(page, 'Settings page'),
    faults: [edit('the menu never opens', 'nav:hover ul', 'nav:focus ul')],
  },
  {
    name: 'label over a hidden checkbox',
    page: `<style>input{display:none}label{padding:1em;background:#ccc}:checked+label{background:#2a2}</style>
      <input type="checkbox" id="c" onchange="out.textContent = c.checked ? 'Alerts on' : 'Alerts off'"><label for="c">Notify me</label><p id="out">Alerts off</p>`,
    journey: ({ page, click }) => click(page.getByText('Notify me')),
    works: async (page) =>
      (await shows(page, 'Alerts on')) &&
      (await styleOf(page.locator('label'), 'background-color')) === 'rgb(34, 170, 34)',
    faults: [edit('the switch keeps its colour', ':checked+label', ':checked>label')],
  },
  {
    name: 'double-click to edit',
    page: `<h2 id="h">Untitled</h2><input id="t" hidden aria-label="Title"><script>h.ondblclick = () => { h.hidden = true; t.hidden = false; t.value = h.textContent; t.select() };
      t.onkeydown = (e) => { if (e.key === 'Enter') { h.textContent = t.value; h.hidden = false; t.hidden = true } }</script>`,
    async journey({ page, doubleClick, type, press }) {
      await doubleClick(page.getByText('Untitled'));
      await type('Budget');
      await press('Enter');
    },
    works: async (page) => (await shows(page, 'Budget')) && page.locator('#t').isHidden(),
    faults: [
      edit('the edit is lost', 'h.textContent = t.value;', ''),
      edit('the editor stays open', 't.hidden = true', ''),
    ],
  },
  {
    name: 'native drag and drop',
    page: `<style>section{float:left;width:200px;height:200px;border:1px solid}</style><section aria-label="Open"><p id="card" draggable="true">Fix login</p></section>
      <section aria-label="Done" id="done" ondragover="event.preventDefault()" ondrop="done.append(card)"></section>`,
    journey: ({ page, drag }) => drag(page.getByText('Fix login'), page.getByLabel('Done')),
    works: (page) => shows(page.getByLabel('Done'), 'Fix login'),
    faults: [edit('the drop does nothing', 'done.append(card)', '')],
  },
  {
    name: 'slider dragged with the pointer',
    page: `<div id="track" style="width:400px;height:30px;background:#ddd;position:relative"><div id="knob" role="slider" aria-label="Volume" style="position:absolute;width:30px;height:30px;background:#36c"></div></div><p id="out">Volume 0</p>
      <script>knob.onpointerdown = (e) => { knob.setPointerCapture(e.pointerId); knob.onpointermove = (m) => { const n = Math.round((m.clientX - track.offsetLeft) / 40);
        knob.style.left = n * 37 + 'px'; out.textContent = 'Volume ' + n } }; knob.onpointerup = () => knob.onpointermove = null</script>`,
    journey: ({ page, drag }) => drag(page.getByRole('slider'), page.locator('#track')),
    works: (page) => shows(page, 'Volume 5'),
    faults: [edit('the scale is wrong', '/ 40', '/ 80')],
  },
  {
    name: 'row deep in a virtual list',
    page: `<div id="box" style="height:200px;overflow:auto;position:relative"><div id="rows" style="height:30000px"></div></div><p id="out">Nothing picked</p><script>
      (box.onscroll = () => { const first = Math.floor(box.scrollTop / 30); rows.innerHTML = Array.from({ length: 8 }, (_, i) =>
        '<div style="position:absolute;height:30px;top:' + (first + i) * 30 + 'px">Customer ' + (first + i) + '</div>').join('') })();
      box.onclick = (e) => out.textContent = 'Picked ' + e.target.textContent.toLowerCase()</script>`,
    async journey({ page, click, wheel }) {
      await wheel({ x: 60, y: 100 }, 6000);
      await click(page.getByText('Customer 203'));
    },
    works: (page) => shows(page, 'Picked customer 203'),
    faults: [edit('the wrong row is picked', 'e.target.textContent', 'rows.firstChild.textContent')],
  },
  {
    name: 'click at a point of a canvas',
    page: `<canvas id="c" width="300" height="300" style="border:1px solid"></canvas><p id="out">No move</p>
      <script>c.onclick = (e) => out.textContent = 'Cell ' + Math.floor(e.offsetX / 100) + ',' + Math.floor(e.offsetY / 100)</script>`,
    journey: ({ page, click }) => click(page.locator('canvas'), { position: { x: 250, y: 40 } }),
    works: (page) => shows(page, 'Cell 2,0'),
    faults: [edit('x is read from y', 'e.offsetX', 'e.offsetY')],
  },
];
