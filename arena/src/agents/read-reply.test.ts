import { expect, test } from 'vitest';
import { filesIn } from './read-reply.ts';

const page = '<!doctype html><link href="style.css"><script src="./app.js"></script>\n';
const fenced = (info, text, fence = '```') => `${fence}${info}\n${text}${fence}\n`;

test.each([
  ['a name after the fence', fenced('html index.html', page) + fenced('js:lib/a.js', 'a\n'), { 'lib/a.js': 'a\n' }],
  [
    'a name above it',
    `**index.html**\n\n${fenced('html', page)}### 2. \`b.css\`\n${fenced('css', 'b\n')}`,
    { 'b.css': 'b\n' },
  ],
  ['a name in a comment', fenced('html', page) + fenced('js', '// c.js\n'), { 'c.js': '// c.js\n' }],
  [
    'no names',
    fenced('css', 'd\n') + fenced('html', page) + fenced('javascript', 'e\n'),
    { 'style.css': 'd\n', 'app.js': 'e\n' },
  ],
  [
    'advice after the app',
    `${fenced('html', page)}Open index.html like this, or in any other way:\n${fenced('sh', 'npx serve\n')}`,
    {},
  ],
  ['a short piece of advice', `${fenced('html', page)}Open index.html:\n${fenced('bash', 'npx serve\n')}`, {}],
  ['a snippet that explains', `${fenced('html', page)}The button:\n${fenced('html', '<button>\n')}`, {}],
  ['a draft while thinking', `<think>${fenced('js draft.js', 'no\n')}</think>${fenced('', page)}`, {}],
  ['a fence inside a file', fenced('html', page) + fenced('js f.js', '```\n', '````'), { 'f.js': '```\n' }],
  ['a block that was cut off', `\`\`\`html\r\n${page.trim()}`, {}],
  ['no fence', `Here it is: ${page}`, {}],
  ['a path that leaves the app', fenced('html', page) + fenced('js ../../g.js', 'g\n'), {}],
])('reads a reply with %s', (_name, reply, others) => {
  expect(filesIn(reply)).toEqual({ 'index.html': page, ...others });
});

test('finds nothing in words alone', () => {
  expect(filesIn('I would use index.html for that.')).toEqual({});
});

test('takes no unnamed snippet for a file that is there already', () => {
  expect(filesIn(fenced('css', 'a {}\n'), { 'index.html': page, 'style.css': 'whole' })).toEqual({});
});

const asides = [
  `Key change in index.html:\n${fenced('html', '<button disabled>\n')}`,
  `Key change in index.html:\n${fenced('html', '<html class="dark">\n')}`,
  `Open index.html in a browser:\n${fenced('', 'open index.html\n')}`,
  `To run index.html:\n${fenced('', 'npx serve .\n')}`,
  fenced('html', '<!-- index.html -->\n<p>\n'),
];

test.each(asides)('an aside does not replace the page, however that was handed in: %j', (aside) => {
  for (const text of [page, `<main>${'The app. '.repeat(9)}</main>\n`]) {
    for (const app of [fenced('html index.html', text), `index.html\n${fenced('html', text)}`, fenced('html', text)]) {
      expect(filesIn(app + aside)).toEqual({ 'index.html': text });
      expect(filesIn(aside + app)).toEqual({ 'index.html': text });
    }
    expect(filesIn(aside, { 'index.html': text })).toEqual({});
  }
});

test('a whole page wins over a fragment, then the fence over a caption, then the later one', () => {
  const other = `${page}<p>\n`;
  const pageIn = (reply) => filesIn(reply)['index.html'];
  expect(pageIn(fenced('html', page) + fenced('html index.html', '<p>\n'.repeat(99)))).toBe(page);
  expect(pageIn(`${fenced('html index.html', page)}Or index.html:\n${fenced('html', other)}`)).toBe(page);
  expect(pageIn(fenced('html index.html', page) + fenced('html index.html', other))).toBe(other);
});

test('an excerpt does not replace a script, but a repair may shrink one', () => {
  const script = 'start();\nstop();\nstart();\n';
  const excerpt = `Key change in app.js:\n${fenced('js', 'stop();\n')}`;
  for (const whole of [fenced('js app.js', script), `app.js\n${fenced('js', script)}`, fenced('js', script)]) {
    expect(filesIn(fenced('html', page) + whole + excerpt)['app.js']).toBe(script);
  }
  expect(filesIn(excerpt, { 'app.js': script })).toEqual({});
  expect(filesIn(fenced('js app.js', 'stop();\n'), { 'app.js': script })).toEqual({ 'app.js': 'stop();\n' });
});
