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
