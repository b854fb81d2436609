// A failure names lines of the app's source, in real development builds of React, Vue and Svelte.
import { readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { compile } from 'svelte/compiler';
import { expect, test } from 'vitest';
import { compileTemplate, parse } from 'vue/compiler-sfc';
import { tempFolder } from '../support/folder.ts';
import { click, replayPage, style, text, visible } from '../support/replay.ts';
import { html } from '../support/site.ts';

const APP = {
  'src/main.jsx': `import { useState } from 'react';
    import { createRoot } from 'react-dom/client';
    import { Menu } from '../vendor/node_modules/kit/menu.jsx';
    function App() {
      const [isOpen, setOpen] = useState(true);
      const choose = () => setOpen(false);
      return <div>
        <p id="react">React</p>
        {isOpen && <Menu onChoose={choose} />}
        <button id="throws" onClick={() => {
          null.x;
        }}>Throw</button>
        <form action={send}><button id="send">Send</button></form>
      </div>;
    }
    createRoot(r).render(<App />);
    function send() {}
    import './others.js';`,
  'vendor/node_modules/kit/menu.jsx': `export const Menu = ({ onChoose }) => <button id="choose" onClick={() => onChoose()}>Choose</button>;`,
  'src/others.js': `import { createApp } from 'vue';
    import { mount } from 'svelte';
    import Cards from './Cards.vue';
    import Page from './Page.svelte';
    import './style.css';
    createApp(Cards).mount('#v');
    mount(Page, { target: s });
    plain.addEventListener('click', function dead() {});`,
  'src/Cards.vue': `<template>
    <p>Vue</p>
    <p class="sum">{{ $props.a ?? 1 }}</p>
    <p class="sum">{{ $props.b ?? 2 }}</p>
    </template>`,
  'src/Page.svelte': `<script>import Note from './Note.svelte';</script>
    <Note />`,
  'src/Note.svelte': `\n<p id="svelte">Svelte</p>`,
  'src/style.css': `h1 { margin: 0 }\n\n#plain { color: red }`,
  'dist/index.html': html(`<link rel="stylesheet" href="main.css"><div id="r"></div><div id="v"></div><div id="s"></div>
    <button id="plain">Plain</button><script src="main.js"></script>`),
};

function compiled(filename: string): string {
  const source = readFileSync(filename, 'utf8');
  if (filename.endsWith('.svelte')) return compile(source, { filename, dev: true }).js.code;
  const { code } = compileTemplate({ source: parse(source).descriptor.template!.content, filename, id: 'a' });
  return `${code}\nexport default { render, __file: ${JSON.stringify(filename)} };`;
}

const settings = { serve: 'dist', timeout: 300 };
const options = { hooks: { screenshots: false } };

test('a failure names its element, handler, rule or exception, and no file of a library', async () => {
  const cwd = tempFolder(APP);
  symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'), 'junction');
  await build({
    absWorkingDir: cwd,
    entryPoints: ['src/main.jsx'],
    outdir: 'dist',
    bundle: true,
    sourcemap: true,
    jsx: 'automatic',
    jsxDev: true,
    conditions: ['development'],
    plugins: [
      {
        name: 'components',
        setup: (bundler) => bundler.onLoad({ filter: /\.(vue|svelte)$/ }, ({ path }) => ({ contents: compiled(path) })),
      },
    ],
  });
  const steps = [
    visible('#react', { timeout: 10_000 }),
    visible('#react', { timeout: 10_000, kept: true }),
    text('#react', 'Other'),
    text('.sum >> nth=1', '3'),
    text('#svelte', 'Other'),
    style('#plain', 'color', 'blue'),
    click('#choose'),
    visible('#gone'),
    click('#plain'),
    visible('#gone'),
    click('#send'),
    visible('#gone'),
    click('#throws'),
  ];
  const result = await replayPage({ page: '', steps, settings, options: { ...options, cwd } });
  expect(result.failed.map(({ sources }) => sources)).toEqual([
    ['src/main.jsx:8', 'src/main.jsx:16'],
    ['src/Cards.vue:4'],
    ['src/Note.svelte:2', 'src/Page.svelte:2'],
    ['src/style.css:3', 'dist/index.html:2'],
    ['src/main.jsx:6', 'src/main.jsx:9', 'src/main.jsx:16'],
    ['src/others.js:8', 'dist/index.html:2'],
    ['src/main.jsx:17', 'src/main.jsx:13', 'src/main.jsx:16'],
    ['src/main.jsx:11'],
  ]);
  expect(result.failed[3]!.detail).toContain('#plain (src/style.css:3)');
  expect(result.steps[5]!.sources![0]).toMatchObject({ from: 1, lines: ['', '<p id="svelte">Svelte</p>'] });
});

test("a server component's line is found through the map that Next.js's dev server gives", async () => {
  const source = 'export default function Page() {\n  return <p>Text</p>;\n}';
  const chunk = 'file:///app/.next/dev/server/page.js';
  const map = { version: 3, sources: ['file:///app/app/page.tsx'], sourcesContent: [source], mappings: 'AACS' };
  const stack = `Error\n    at fakeJSXCallSite (<anonymous>)\n    at Page (about://React/Server/${chunk}?7:1:1)`;
  const { failed } = await replayPage({
    page: `<p id="p">Text</p><script>p.__reactFiber$a = { _debugStack: { stack: ${JSON.stringify(stack)} } }</script>`,
    routes: {
      '/__nextjs_source-map': ({ url }, response) =>
        response.end(url!.endsWith(`=${encodeURIComponent(chunk)}`) ? JSON.stringify(map) : ''),
    },
    files: { 'app/page.tsx': source },
    steps: [text('#p', 'Other')],
    settings: { timeout: 100 },
    options,
  });
  expect(failed[0]!.sources).toEqual(['app/page.tsx:2']);
});

test('no line is named of a file that is elsewhere, private, or not the one that the page was made from', async () => {
  const outside = tempFolder({ 'App.svelte': '<p>' });
  const cwd = tempFolder({
    '.private/App.svelte': '<p>',
    'keys/all.txt': '<p>',
    'src/Old.svelte': 'changed',
    'src/New.svelte': '<p>',
  });
  symlinkSync(outside, join(cwd, 'linked'), 'junction');
  const named = [
    join(outside, 'App.svelte'),
    'linked/App.svelte',
    '.private/App.svelte',
    'keys/all.txt',
    'src/Old.svelte',
    '/in/a/container/src/New.svelte',
  ];
  const page = `${'<p>Text</p>'.repeat(named.length)}<script>
    ${JSON.stringify(named)}.forEach((file, at) => document.querySelectorAll('p')[at].__svelte_meta = { loc: { file, line: 1, column: 0 } })</script>`;
  const steps = named.map((_, at) => text(`p >> nth=${at}`, 'Other'));
  const { failed } = await replayPage({ page, steps, settings: { timeout: 100 }, options: { ...options, cwd } });
  expect(failed.map(({ sources = [] }) => sources)).toEqual([[], [], [], [], [], ['src/New.svelte:1']]);
});
