// Turns selectors and values into the words that describe a step.
const MAX_QUOTE_LENGTH = 60;

export function quote(value: unknown): string {
  const characters = Array.from(String(value).replace(/\s+/g, ' '));
  const shown = characters.length > MAX_QUOTE_LENGTH ? [...characters.slice(0, MAX_QUOTE_LENGTH - 1), '…'] : characters;
  return `"${shown.join('')}"`;
}

const NOUNS: Record<string, string> = {
  textbox: 'field',
  searchbox: 'search field',
  spinbutton: 'number field',
  combobox: 'dropdown',
  menuitem: 'menu item',
  listitem: 'row',
  radio: 'radio button',
  img: 'image',
  main: 'main area',
  body: 'page',
  html: 'page',
  h1: 'main heading',
  li: 'row',
  tr: 'row',
  ul: 'list',
  ol: 'list',
  p: 'paragraph',
  canvas: 'canvas',
};

const INPUT_NOUNS = new Map([
  ['checkbox', 'checkbox'],
  ['radio', 'radio button'],
  ['range', 'slider'],
  ['submit', 'submit button'],
  ['button', 'button'],
]);

const QUOTED = String.raw`"((?:[^"\\]|\\.)*)"`;
const ROLE = new RegExp(String.raw`^role=(\w+)(?:\[name=${QUOTED}\])?$`);
const TEXT = new RegExp(`^text=${QUOTED}$`);
const MEANING = new RegExp(`^(row|cell|labelled|number)=${QUOTED}$`);
const PLACEHOLDER = new RegExp(String.raw`^\w*\[placeholder=${QUOTED}\]$`);
const LABELLED = new RegExp(String.raw`^\w*\[(?:aria-label|title|alt)=${QUOTED}\]$`);
const INPUT = /^input\[type="([a-z]+)"\]$/;
const ROW = new RegExp(String.raw`:has(?:-text\(|\((?:> )?:text-is\()${QUOTED}\)+$`);

function namePart(part: string): string {
  const unescaped = (name = ''): string => name.replace(/\\(.)/g, '$1');
  const [, role, name] = ROLE.exec(part) ?? [];
  if (role) return ['the', unescaped(name), NOUNS[role] ?? role].filter(Boolean).join(' ');
  const [, engine, words] = MEANING.exec(part) ?? [];
  if (engine)
    return `the ${engine === 'row' ? quote(unescaped(words)) : unescaped(words)} ${engine === 'labelled' ? 'value' : engine}`;
  if (TEXT.test(part)) return quote(unescaped(TEXT.exec(part)?.[1]));
  if (PLACEHOLDER.test(part)) return `the ${unescaped(PLACEHOLDER.exec(part)?.[1])} field`;
  if (LABELLED.test(part)) return quote(unescaped(LABELLED.exec(part)?.[1]));
  const type = INPUT.exec(part)?.[1];
  if (type) return `the ${INPUT_NOUNS.get(type) ?? `${type} field`}`;
  if (ROW.test(part)) return `the ${quote(unescaped(ROW.exec(part)?.[1]))} row`;
  return Object.hasOwn(NOUNS, part) ? `the ${NOUNS[part]}` : part;
}

/** `role=button[name="Theme"]` reads "the Theme button". What has no plain name stays a selector. */
export function nameTarget(selector = 'body'): string {
  const names: string[] = [];
  for (const part of selector.split(' >> ')) {
    const index = /^nth=(\d+)$/.exec(part)?.[1];
    if (index && names[0]) names[0] += ` no. ${Number(index) + 1}`;
    else if (part === '..') names[0] = `the box of ${names[0]}`;
    else if (part !== 'visible=true') names.unshift(namePart(part));
  }
  return names.join(' in ');
}

export const sentence = (words: string): string => words.replace(/^the /, 'The ');

export function nameText(step: { text?: string | number; pattern?: string; env?: string }): string {
  const [, type] = /^\{(number|date|time|age|id|token)\}$/.exec(step.pattern ?? '') ?? [];
  if (type) return `${/^[ai]/.test(type) ? 'an' : 'a'} ${type}`;
  return step.env ? `the secret ${step.env}` : quote(step.pattern ?? step.text);
}
