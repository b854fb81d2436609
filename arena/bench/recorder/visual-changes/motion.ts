// Widgets that respond only with a change of position or size.
import type { Locator } from 'playwright-core';
import type { GestureCase } from '../gesture-case.ts';
import { pointIn } from '../person.ts';
import { shows, styleOf } from '../page-queries.ts';
import { edit } from '../subject.ts';

const boxOf = async (element: Locator): Promise<{ x: number; y: number; width: number; height: number }> =>
  (await element.boundingBox())!;

export const MOTION_CASES: GestureCase[] = [
  {
    name: 'drawer with a backdrop',
    page: `<style>aside{position:fixed;top:0;left:0;width:240px;height:100%;background:#fff;translate:-100% 0;transition:translate .25s;z-index:2}
      aside.open{translate:0 0}#veil{position:fixed;inset:0;background:#0008;display:none}#veil.on{display:block}</style>
      <h1>Shop</h1><button id="menu">Menu</button><aside id="side"><a href="#a">Orders</a> <a href="#b">Returns</a></aside><div id="veil"></div>
      <script>menu.onclick = () => { side.classList.add('open'); veil.classList.add('on') };
      veil.onclick = () => { side.classList.remove('open'); veil.classList.remove('on') }</script>`,
    async journey({ page, click, see }) {
      await click(page.getByText('Menu'));
      await see('the drawer opened', async () => (await boxOf(page.locator('aside'))).x === 0);
      await click({ x: 900, y: 400 });
    },
    works: async (page) => (await boxOf(page.locator('aside'))).x < -200 && !(await page.locator('#veil').isVisible()),
    faults: [
      edit('the drawer stays out', 'aside.open{', 'aside.opened{'),
      edit('the drawer never closes', "side.classList.remove('open');", ''),
      edit('the backdrop stays', "veil.classList.remove('on')", ''),
    ],
    harmless: [edit('it slides more slowly', 'translate .25s', 'translate .6s')],
  },
  {
    name: 'carousel moved by a script',
    page: `<style>.view{width:400px;overflow:hidden}.track{display:flex;transition:transform .3s}.track div{flex:0 0 400px;height:160px}
      .dots i{display:inline-block;width:10px;height:10px;background:#ccc;margin:2px}.dots i.now{background:#06c}</style>
      <div class="view"><div class="track" id="track"><div style="background:#fcc"></div><div style="background:#cfc"></div><div style="background:#ccf"></div></div></div>
      <p class="dots" id="dots"><i class="now"></i><i></i><i></i></p><button id="next">Next</button>
      <script>let at = 0; next.onclick = () => { at = (at + 1) % 3; track.style.transform = 'translateX(' + -at * 100 + '%)';
      [...dots.children].forEach((dot, i) => dot.className = i === at ? 'now' : '') }</script>`,
    async journey({ page, click }) {
      await click(page.getByText('Next'));
      await click(page.getByText('Next'));
    },
    works: async (page) =>
      Math.round((await boxOf(page.locator('#track'))).x) === 8 - 800 &&
      (await styleOf(page.locator('.now'), 'background-color')) === 'rgb(0, 102, 204)',
    faults: [
      edit('the track does not move', "'translateX('", "'translatex ('"),
      edit('the track moves half as far', '-at * 100', '-at * 50'),
      edit('no dot is lit', 'i.now{', 'i.current{'),
    ],
    harmless: [edit('a heading is added', '<div class="view">', '<h1>Offers</h1><div class="view">')],
  },
  {
    name: 'splitter between two panes',
    page: `<style>main{display:flex;height:300px}#left{width:200px;background:#eef}#grip{width:8px;background:#888;cursor:col-resize}#right{flex:1}</style>
      <main><section id="left">Files</section><div id="grip" role="separator"></div><section id="right">Editor</section></main>
      <script>grip.onpointerdown = (down) => { const from = document.getElementById('left').offsetWidth; grip.setPointerCapture(down.pointerId);
        grip.onpointermove = (e) => document.getElementById('left').style.width = from + e.clientX - down.clientX + 'px';
        grip.onpointerup = () => grip.onpointermove = null }</script>`,
    async journey({ page, drag }) {
      const from = await pointIn(page.locator('#grip'));
      await drag(from, { x: from.x + 220, y: from.y });
    },
    works: async (page) => Math.abs((await boxOf(page.locator('#left'))).width - 420) < 3,
    faults: [
      edit('the pane keeps its width', "+ 'px'", ''),
      edit('the pane moves the wrong way', 'from + e.clientX - down.clientX', 'from - e.clientX + down.clientX'),
    ],
    harmless: [edit('a heading is added', '<main>', '<h1>Project</h1><main>')],
  },
  {
    name: 'note dragged across a board',
    page: `<style>#board{position:relative;width:700px;height:400px;background:#eee}.note{position:absolute;left:20px;top:20px;width:90px;height:60px;background:#fe8}</style>
      <div id="board"><div class="note" id="note">Call Sam</div></div>
      <script>note.onpointerdown = (down) => { const [x, y] = [note.offsetLeft, note.offsetTop]; note.setPointerCapture(down.pointerId);
        note.onpointermove = (e) => { note.style.left = x + e.clientX - down.clientX + 'px'; note.style.top = y + e.clientY - down.clientY + 'px' };
        note.onpointerup = () => { note.onpointermove = null } }</script>`,
    async journey({ page, drag }) {
      const from = await pointIn(page.locator('#note'));
      await drag(from, { x: from.x + 300, y: from.y + 180 });
    },
    works: async (page) =>
      (await styleOf(page.locator('#note'), 'left')) === '320px' &&
      (await styleOf(page.locator('#note'), 'top')) === '200px',
    faults: [
      edit('the note snaps back', 'note.onpointermove = null', "note.onpointermove = null; note.style.cssText = ''"),
      edit('the note moves only sideways', 'note.style.top =', 'note.dataset.top ='),
    ],
    harmless: [edit('a heading is added', '<div id="board">', '<h1>Ideas</h1><div id="board">')],
  },
  {
    name: 'header that changes on scroll, and back to top',
    page: `<style>header{position:sticky;top:0;background:#fff;padding:16px}header.stuck{background:#123;color:#fff}section{height:900px}
      #up{position:fixed;right:20px;bottom:20px;display:none}#up.on{display:block}</style>
      <header id="bar">Handbook</header><section><h1>Welcome</h1></section><section><h2>Leave</h2></section><section><h2>Pay</h2></section><button id="up">Top</button>
      <script>onscroll = () => { bar.classList.toggle('stuck', scrollY > 50); up.classList.toggle('on', scrollY > 300) };
      up.onclick = () => scrollTo({ top: 0, behavior: 'smooth' })</script>`,
    async journey({ page, click, wheel, see }) {
      await wheel({ x: 500, y: 400 }, 1200);
      await see(
        'the header darkened',
        async () => (await styleOf(page.locator('#bar'), 'color')) === 'rgb(255, 255, 255)',
      );
      await click(page.getByText('Top'));
    },
    works: (page) => page.evaluate(() => scrollY === 0),
    faults: [
      edit('the header stays light', 'header.stuck{', 'header.stick{'),
      edit('Top does nothing', 'up.onclick', 'up.onclik'),
    ],
    harmless: [edit('it jumps', "'smooth'", "'instant'")],
  },
  {
    name: 'strip scrolled by its arrows',
    page: `<style>#strip{display:flex;width:420px;overflow-x:hidden;scroll-behavior:smooth}#strip figure{flex:0 0 200px;margin:0 5px;height:120px;background:#dde}</style>
      <div id="strip"></div><button id="more" aria-label="More">›</button>
      <script>strip.innerHTML = ['Oslo', 'Lima', 'Pune', 'Kobe', 'Bern', 'Cork'].map((city) => '<figure>' + city + '</figure>').join('');
      more.onclick = () => strip.scrollBy({ left: 420 })</script>`,
    journey: ({ page, click }) => click(page.getByRole('button')),
    works: (page) => page.locator('#strip').evaluate((strip) => strip.scrollLeft === 420),
    faults: [edit('the strip does not scroll', 'left: 420', 'top: 420')],
    harmless: [edit('it jumps', 'scroll-behavior:smooth', '')],
  },
  {
    name: 'accordion that keeps one part open',
    page: `<style>.body{max-height:0;overflow:hidden;transition:max-height .25s}.open .body{max-height:200px}h3 span{display:inline-block;transition:transform .2s}.open h3 span{transform:rotate(90deg)}</style>
      <div id="faq"><section><h3><span>›</span> Shipping</h3><p class="body">Two days.</p></section><section><h3><span>›</span> Returns</h3><p class="body">Thirty days.</p></section></div>
      <script>for (const part of faq.children) part.firstChild.onclick = () => { for (const other of faq.children) other.classList.remove('open'); part.classList.add('open') }</script>`,
    async journey({ page, click }) {
      await click(page.getByText('Shipping'));
      await click(page.getByText('Returns'));
    },
    works: async (page) =>
      (await boxOf(page.getByText('Two days.'))).height === 0 &&
      (await boxOf(page.getByText('Thirty days.'))).height > 0 &&
      (await styleOf(page.locator('.open span'), 'transform')) !== 'none',
    faults: [
      edit('both stay open', "other.classList.remove('open')", ''),
      edit('the arrow does not turn', '.open h3 span{', '.opened h3 span{'),
    ],
    harmless: [edit('the limit is higher', 'max-height:200px', 'max-height:500px')],
  },
  {
    name: 'read more, and two columns',
    page: `<style>#story{width:300px;display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2;overflow:hidden}#story.all{-webkit-line-clamp:none}
      #cards{display:grid;grid-template-columns:1fr;gap:8px}#cards.two{grid-template-columns:1fr 1fr}#cards div{background:#eef;padding:8px}</style>
      <p id="story">${'A long story that goes on. '.repeat(12)}</p><button id="more">Read more</button> <button id="cols">Columns</button>
      <div id="cards"><div>One</div><div>Two</div><div>Three</div></div>
      <script>more.onclick = () => { story.classList.add('all'); more.textContent = 'Read less' }; cols.onclick = () => cards.classList.toggle('two')</script>`,
    async journey({ page, click }) {
      await click(page.getByText('Read more'));
      await click(page.getByText('Columns'));
    },
    works: async (page) =>
      (await boxOf(page.locator('#story'))).height > 80 &&
      (await boxOf(page.getByText('Two', { exact: true }))).x > 300,
    faults: [
      edit('the story stays cut', '#story.all{', '#story.full{'),
      edit('one column stays', '#cards.two{', '#cards.too{'),
    ],
    harmless: [edit('the gap is wider', 'gap:8px', 'gap:16px')],
  },
  {
    name: 'wizard with a progress bar',
    page: `<style>.rail{width:300px;height:8px;background:#ddd}#fill{height:8px;width:0;background:#0a6;transition:width .2s}</style>
      <div class="rail"><div id="fill"></div></div><h2 id="stage">Account</h2><button id="back" disabled>Back</button> <button id="next">Next</button>
      <script>let at = 0; const stages = ['Account', 'Address', 'Review'];
      const go = (by) => { at += by; stage.textContent = stages[at]; fill.style.width = at * 50 + '%'; back.disabled = at === 0; next.textContent = at === 2 ? 'Finish' : 'Next' };
      next.onclick = () => go(1); back.onclick = () => go(-1)</script>`,
    async journey({ page, click, see }) {
      await click(page.getByText('Next'));
      await click(page.getByText('Next'));
      await see('it can be finished', () => shows(page, 'Finish'));
      await click(page.getByText('Back'));
    },
    works: async (page) =>
      (await boxOf(page.locator('#fill'))).width === 150 &&
      (await styleOf(page.locator('#fill'), 'background-color')) === 'rgb(0, 170, 102)',
    faults: [
      edit('the bar is wrong', 'at * 50', 'at * 33'),
      edit('the bar has no colour', 'background:#0a6', ''),
      edit('the last button is not renamed', 'at === 2 ?', 'at === 3 ?'),
    ],
  },
  {
    name: 'switch whose knob slides',
    page: `<style>.switch{position:relative;width:48px;height:24px;border:0;border-radius:12px;background:#bbb}.switch::after{content:'';position:absolute;top:2px;left:2px;width:20px;height:20px;border-radius:50%;background:#fff;transition:left .2s}
      .switch[aria-checked=true]{background:#0a6}.switch[aria-checked=true]::after{left:26px}</style>
      <button class="switch" role="switch" aria-checked="false" aria-label="Alerts" onclick="this.ariaChecked = this.ariaChecked !== 'true'"></button>`,
    journey: ({ page, click }) => click(page.getByRole('switch')),
    works: (page) => page.getByRole('switch').evaluate((knob) => getComputedStyle(knob, '::after').left === '26px'),
    faults: [edit('the knob stays', '{left:26px}', '{}')],
    harmless: [edit('it slides more slowly', 'left .2s', 'left .5s')],
  },
];
