import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { test } from 'vitest';
import { tempFolder } from '../../../runner/test/support/folder.ts';
import { type Case, recordingBrowser, testCase } from './recording-browser.ts';

const record = recordingBrowser();

async function keys(page: Page, ...each: string[]) {
  for (const key of each)
    await (/^\[.+\]$/.test(key) ? page.keyboard.press(key.slice(1, -1)) : page.keyboard.type(key));
}

async function compose(page: Page, drafts: string[]) {
  const cdp = await page.context().newCDPSession(page);
  for (const text of drafts)
    await cdp.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
  await cdp.send('Input.dispatchKeyEvent', {
    type: 'rawKeyDown',
    key: 'Enter',
    code: 'Enter',
    windowsVirtualKeyCode: 229,
  });
  await cdp.send('Input.insertText', { text: drafts.at(-1)! });
}

function filesOnDisk(files: Record<string, string>) {
  const folder = tempFolder(files);
  return Object.keys(files).map((name) => join(folder, name));
}

const ECHO = `<p id="out">-</p><script>t.onkeydown = (e) => { if (e.key === 'Enter' && !e.isComposing && e.keyCode !== 229) out.textContent = '[' + t.value + ']' }</script>`;

const cases: Record<string, Case> = {
  'slips and their corrections leave one step, with Enter after it': {
    page: `<input id="t" aria-label="Task" autofocus>${ECHO}`,
    journey: (page) => keys(page, 'Mlk', '[Backspace]', '[ArrowLeft]', 'i', '[End]', 'k', '[Enter]'),
    wordings: ['Type "Milk" into the Task field', 'Press Enter'],
  },
  'a filled field is added to, replaced and cleared': {
    page: `<input id="t" aria-label="Task" value="Walk dog">${ECHO}`,
    async journey(page) {
      await page.getByLabel('Task').click();
      await keys(
        page,
        '[End]',
        ' twice',
        '[Enter]',
        '[Control+a]',
        'Rest',
        '[Enter]',
        '[Control+a]',
        '[Delete]',
        '[Enter]',
      );
    },
    has: [
      { text: ' twice', append: true },
      { text: 'Rest', replace: true },
      { text: '', replace: true },
      { text: '[]' },
    ],
  },
  "an input method's Enter confirms the word, in a field and in an editor": {
    page: `<input id="t" aria-label="メモ" autofocus><div contenteditable aria-label="本文" role="textbox"></div>${ECHO}`,
    async journey(page) {
      await compose(page, ['と', 'とうきょう', '東京']);
      await keys(page, '[Enter]', '[Tab]');
      await compose(page, ['お', '大阪']);
    },
    wordings: ['Type "東京" into the メモ field', 'Press Enter', 'Press Tab', 'Type "大阪" into the 本文 field'],
  },
  'a masked field is given the keys, not the mask': {
    page: `<input id="t" aria-label="Phone" autofocus oninput="const d = value.replace(/\\D/g, ''); value = d.length > 3 ? '(' + d.slice(0, 3) + ') ' + d.slice(3) : d">${ECHO}`,
    async journey(page, { written }) {
      await keys(page, '5550199');
      await written('(555) 0199');
      await keys(page, '[Backspace]', '0', '[Enter]');
    },
    has: [{ action: 'type', text: '5550199' }, { key: 'Backspace' }, { text: '[(555) 0190]' }],
    fault: { edit: ["') '", "')-'"], gesture: 1, names: /\(555\)-0199/ },
  },
  'boxes that pass the focus on, and a Backspace that goes back': {
    page: `<form id="f">${[1, 2, 3].map((n) => `<input aria-label="Digit ${n}" maxlength="1">`).join('')}</form><p id="out">-</p><script>
      f.oninput = (e) => { e.target.value && e.target.nextSibling?.focus(); out.textContent = 'Code ' + [...f].map((i) => i.value).join('') };
      f.onkeydown = (e) => { if (e.key === 'Backspace' && !e.target.value) e.target.previousSibling?.focus() }</script>`,
    async journey(page, { written }) {
      await page.getByLabel('Digit 1').click();
      await keys(page, '4');
      await written('expect_focused');
      await keys(page, '[Backspace]', '[Tab]', '27');
    },
    has: [{ key: 'Backspace' }, { text: 'Code 27' }],
    lacks: /"action": "fill"/,
    fault: { edit: ['e.target.nextSibling?.focus()', '0'], gesture: 2, names: /Digit 2/ },
  },
  'a paste is a paste, and a program may fill a field': {
    page: `<input aria-label="From" value="a,b,c" autofocus><input aria-label="Tags" onpaste="event.preventDefault(); out.textContent = event.clipboardData.getData('text').split(',').length + ' tags'">
      <input aria-label="City" value="Rome" oninput="title = value"><p id="out">-</p>`,
    async journey(page) {
      await keys(page, '[Control+a]', '[Control+c]', '[Tab]', '[Control+v]');
      await page.getByLabel('City').fill('Kyiv');
    },
    wordings: ['Press Tab', 'Paste "a,b,c" into the Tags field', 'Type "Kyiv" into the City field'],
    has: [{ text: '3 tags' }],
  },
  'an editor: words selected by dragging, then a shortcut': {
    page: `<style>b{font-weight:800}</style><div contenteditable role="textbox" aria-label="Note" style="font:20px monospace">Ship it today</div>`,
    async journey(page) {
      await page.mouse.move(9, 20);
      await page.mouse.down();
      await page.mouse.move(57, 20, { steps: 4 });
      await page.mouse.up();
      await keys(page, '[Control+b]');
    },
    wordings: ['Select 4 characters in the Note field', 'Press Ctrl/⌘+b'],
    harmless: ['20px monospace', '31px serif'],
    fault: { edit: ['800', '400'], gesture: 2, names: /Ship.*\b400\b/ },
  },
  "a Mac's editing keys give the same text here": {
    page: `<div contenteditable role="textbox" aria-label="Note" id="t" autofocus></div><input aria-label="Task" value="Old words">
      <button onclick="out.textContent = t.textContent + '|' + previousElementSibling.value">Save</button><p id="out">-</p>`,
    async journey(page, { written }) {
      const cdp = await page.context().newCDPSession(page);
      await cdp.send('Emulation.setUserAgentOverride', { userAgent: 'Macintosh', platform: 'MacIntel' });
      await page.reload();
      await written('"reload"');
      await page.getByLabel('Note').click();
      // On a Mac, the system tells the browser which command a key stands for.
      const press = (modifier: 'Option' | 'Control' | 'Command', key: string, command: string) =>
        cdp.send('Input.dispatchKeyEvent', {
          type: 'rawKeyDown',
          modifiers: { Option: 1, Control: 2, Command: 4 }[modifier],
          key,
          commands: [command],
        });
      await keys(page, 'all wrong');
      await press('Command', 'Backspace', 'deleteToBeginningOfLine');
      await keys(page, 'ship it later');
      await press('Option', 'Backspace', 'deleteWordBackward');
      await keys(page, 'now');
      await press('Command', 'ArrowLeft', 'moveToLeftEndOfLine');
      await keys(page, 'We-', '[Tab]');
      await press('Control', 'a', 'moveToBeginningOfParagraph');
      await press('Control', 'k', 'deleteToEndOfParagraph');
      await keys(page, 'New');
      await page.getByText('Save').click();
    },
    has: [
      { key: 'DeleteToLineStart' },
      { key: 'DeleteWordLeft' },
      { key: 'LineStart' },
      { text: 'We-ship it now|New' },
    ],
    lacks: /"key": "(Control|Alt)/,
  },
  'a line selected by three clicks, then a toolbar button': {
    page: `<div contenteditable role="textbox" aria-label="Note"><p>First line</p><p>Second line</p></div><button onmousedown="event.preventDefault()" onclick="document.execCommand('italic')">Italic</button>`,
    async journey(page) {
      await page.getByText('Second line').click({ clickCount: 3, position: { x: 10, y: 8 } });
      await page.getByText('Italic').click();
    },
    wordings: ['Click the Note field', 'Select 11 characters in the Note field', 'Click the Italic button'],
    fault: { edit: ["'italic'", "'bold'"], gesture: 3, names: /Second line.*italic/ },
  },
  'native select, range, date and colour fields give their values': {
    page: `<form oninput="out.textContent = [...this].map((f) => f.value).join(' ')"><select aria-label="Plan"><option>Free<option>Pro<option>Team</select>
      <input type="range" aria-label="Volume" max="10" value="0"><input type="date" aria-label="Day"><input type="color" aria-label="Ink"></form><p id="out">-</p>`,
    async journey(page, { written }) {
      await keys(page, '[Tab]', '[ArrowDown]');
      await written('Pro 0');
      await page.getByLabel('Volume').click();
      await written('Pro 5');
      await page.getByLabel('Day').pressSequentially('02032019');
      await written('Pro 5 2019');
      await page.getByLabel('Ink').fill('#ff0000');
      await written('03 #ff0000');
      await page.getByLabel('Plan').selectOption('Team');
    },
    has: [
      { label: 'Pro' },
      { action: 'fill', text: '5' },
      { text: '2019-02-03' },
      { text: '#ff0000' },
      { text: 'Team 5 2019-02-03 #ff0000' },
    ],
    lacks: /"click"|ArrowDown/,
  },
  'shortcuts are pressed, a held key is counted, and a modifier alone is nothing': {
    page: `<p id="out">-</p><script>onkeydown = (e) => { if (e.key.length === 1 || e.key === 'ArrowDown') { e.preventDefault(); out.append((e.ctrlKey ? '^' : '') + e.key[0]) } }</script>`,
    async journey(page) {
      await keys(page, '[Shift]', '[Control+k]', '?');
      for (let held = 0; held < 3; held++) await page.keyboard.down('ArrowDown');
      await page.keyboard.up('ArrowDown');
    },
    wordings: ['Press Ctrl/⌘+k', 'Press ?', 'Press ArrowDown 3 times'],
    has: [{ text: '-^k?AAA' }],
  },
  'a small file is embedded, through the button that opens the chooser': {
    page: `<button id="b">Import</button><p id="out">-</p><script>b.onclick = () => { const f = Object.assign(document.createElement('input'), { type: 'file' });
      f.onchange = async () => out.textContent = f.files[0].name + ': ' + await f.files[0].text(); f.click() }</script>`,
    async journey(page, { written }) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.getByText('Import').click()]);
      await chooser.setFiles(filesOnDisk({ 'people.csv': 'a,b' }));
      await written('people.csv: a,b');
    },
    wordings: ['Upload people.csv'],
    has: [
      {
        selector: 'role=button[name="Import"]',
        files: [{ name: 'people.csv', type: 'text/csv', base64: btoa('a,b') }],
      },
    ],
  },
};

test.for(Object.keys(cases))('%s', (name) => testCase(record, cases[name]!));

test('a large file is named by its path, with a warning', async ({ expect }) => {
  const recorded = await record({
    page: '<input type="file" aria-label="Video">',
    async journey(page, { written }) {
      await page.getByLabel('Video').setInputFiles(filesOnDisk({ 'talk.bin': 'x'.repeat(200_000) }));
      await written('too large');
    },
  });
  expect(recorded.steps).toContainEqual(expect.objectContaining({ action: 'upload', files: ['fixtures/talk.bin'] }));
});
