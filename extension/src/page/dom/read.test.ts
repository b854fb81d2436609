import { afterAll, expect, test } from 'vitest';
import { openPageWith } from '../../../test/page-with.ts';

const { page, close } = await openPageWith(import.meta.dirname, ['text.ts', 'visibility.ts', 'style.ts', 'state.ts']);
afterAll(close);

async function read(body: string, expression: string) {
  await page.setContent(`<!doctype html>${body}`);
  return page.evaluate(`{ const x = document.querySelector('#x'); ${expression} }`);
}

test.for([
  ['<div id=x><p>One</p><p>Two<br>Three</p></div>', 'One Two Three'],
  ['<p id=x>Un<b>bro</b>ken&nbsp; \n wo&shy;rd</p>', 'Unbroken word'],
  ['<p id=x style="text-transform:uppercase">Save</p>', 'Save'],
  ['<div id=x>A<script>1</script><style>b{}</style><template>t</template><canvas>old</canvas></div>', 'A'],
  ['<div id=x style="visibility:hidden">no <b style="visibility:visible">yes</b></div>', 'yes'],
  ['<div id=x>A<b style="color:transparent">no</b><b style="font-size:0">no</b><b style="opacity:0">no</b></div>', 'A'],
  ['<p id=x style="color:transparent;background:linear-gradient(red,blue);background-clip:text">Shiny</p>', 'Shiny'],
  ['<details id=x><summary>More</summary>no<p>no</p></details>', 'More'],
  ['<select id=x><option>One<option hidden>no<option>Two</select>', 'One Two'],
  ['<div id=x style="display:contents">A <input type=submit value=Send><input value=no></div>', 'A Send'],
  ['<div id=x style="height:0">Spills</div>', 'Spills'],
  ['<div id=x style="height:20px;overflow:auto"><p style="margin-top:900px">Deep</p></div>', 'Deep'],
  ['<div id=x style="height:20px;overflow:hidden">A<p style="margin-top:900px">no</p></div>', 'A'],
  ['<div id=x>A<b style="position:absolute;width:1px;height:1px;overflow:hidden">no</b></div>', 'A'],
  ['<div id=x><template shadowrootmode=open>[<slot name=a></slot>]</template><b slot=a>in</b>no</div>', '[in]'],
  ['<div id=x><p style="margin-top:9000px;content-visibility:auto">Lazy <b>part</b></p></div>', 'Lazy part'],
  ['<svg id=x><title>no</title><defs><text>no</text></defs><text y=20>A</text><text y=40>B</text></svg>', 'A B'],
  ['<p id=x style="text-indent:-9999px">no</p>', ''],
])('%s reads "%s"', async ([body, text]) => expect(await read(body!, 'page.visibleText(x)')).toBe(text));

test.for([
  ['<p id=x style="margin-top:9000px">A</p>', undefined],
  ['<div style="height:0;overflow:hidden"><p id=x style="position:fixed">A</p></div>', undefined],
  ['<div id=x><p style="float:left">A</p></div>', undefined],
  ['<svg><line id=x x2=50 y1=5 y2=5 stroke=red /></svg>', undefined],
  ['<div hidden><p id=x>A</p></div>', 'the hidden attribute'],
  ['<div style="visibility:hidden"><p id=x>A</p></div>', 'visibility: hidden'],
  ['<div style="max-height:0;overflow:hidden"><p id=x>A</p></div>', 'overflow: hidden'],
  ['<p id=x style="position:absolute;left:-9999px">A</p>', 'its position outside the page'],
  ['<p id=x style="position:fixed;right:0;translate:100%">A</p>', 'its position outside the page'],
  ['<div style="transform:scaleY(0)"><p id=x>A</p></div>', 'a scale of 0'],
  ['<p id=x style="clip-path:inset(0 100% 0 0)">A</p>', 'clip-path: inset(0px 100% 0px 0px)'],
  ['<dialog><p id=x>A</p></dialog>', 'display: none'],
  ['<p id=x></p>', 'a size of 0'],
])('%s is concealed by %s', async ([body, reason]) =>
  expect(await read(body!, 'page.concealmentOf(x)?.reason')).toBe(reason),
);

test('on screen means without scrolling the page or a pane', async () => {
  const pane = '<div style="height:50px;overflow:auto"><p id=x style="margin-top:200px">A</p></div>';
  expect(await read(pane, '[page.isOnScreen(x), (x.scrollIntoView(), page.isOnScreen(x))]')).toEqual([false, true]);
});

test('styles are the same on every machine', async () => {
  const body = '<p id=x style="color:color(srgb 1 0 0 / .5);width:33.33333px;--A: 1">A</p>';
  const values = await read(body, `['color', 'width', '--A', 'cssFloat'].map((prop) => page.readStyle(x, prop))`);
  expect(values).toEqual(['rgba(255, 0, 0, 0.5)', expect.stringMatching(/^33\.\d{3}px$/), '1', 'none']);
});

test('a shadow is read without its empty layers', async () => {
  const body = '<p id=x style="box-shadow:0 0 #0000,0 0 #0000,0 1px 3px red,0 0 #0000,0 0 #0000">A</p>';
  expect(await read(body, "page.readStyle(x, 'box-shadow')")).toBe('rgb(255, 0, 0) 0px 1px 3px 0px');
});
