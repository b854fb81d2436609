// Extracts an app's files from a model's Markdown reply. All the usual ways to name a file are accepted.
import { type App, ENTRY } from '../static-app.ts';

interface Block {
  /** What follows the opening fence. */
  info: string;
  /** The last line of text before the block. */
  caption: string;
  text: string;
}

/** One of the blocks that may be meant as a file. */
interface Version {
  text: string;
  isNamedInFence: boolean;
}

const FILE_NAME = /(?<![\w./-])(?:\.?\/)?((?:[\w-]+\/)*[\w-][\w.-]*\.(?:html|css|m?js|json|svg|txt|webmanifest))\b/;
const OPENING_FENCE = /^\s*(`{3,}|~{3,})([^`]*)$/;
const WHOLE_PAGE = /<!doctype html|<html[\s>]/i;
const INNER_ELEMENT = /<(?!html)[a-z]/i;
const EXTENSIONS: Record<string, string> = { html: 'html', css: 'css', js: 'js', javascript: 'js' };
/** More words than these around a file's name make a sentence, which may only be talking about the file. */
const MAX_CAPTION_WORDS = 5;

/** A block that is never closed, as in a reply that was cut off, runs to the end. */
function blocksIn(reply: string): Block[] {
  const blocks: Block[] = [];
  let caption = '';
  let open: { fence: string; block: Block } | undefined;
  for (const line of reply.split(/\r?\n/)) {
    const [, fence, info = ''] = OPENING_FENCE.exec(line) ?? [];
    if (open && fence?.startsWith(open.fence) && !info.trim()) open = undefined;
    else if (open) open.block.text += `${line}\n`;
    else if (fence) {
      open = { fence, block: { info: info.trim(), caption, text: '' } };
      blocks.push(open.block);
      caption = '';
    } else caption = line.trim() || caption;
  }
  return blocks;
}

const extensionOf = ({ info }: Block): string | undefined => EXTENSIONS[info.toLowerCase()];

function nameOf(block: Block): string | undefined {
  const { info, caption, text } = block;
  const comment = /^\s*(?:<!--|\/[/*])(.*)/.exec(text)?.[1] ?? '';
  const [nearby] = [caption, comment]
    .filter((line) => line.trim().split(/\s+/).length <= MAX_CAPTION_WORDS)
    .flatMap((line) => FILE_NAME.exec(line)?.[1] ?? [])
    .filter((name) => name.endsWith(extensionOf(block) ?? info.toLowerCase()))
    .filter((name) => !name.endsWith('.html') || text.includes('<'));
  return (
    FILE_NAME.exec(info)?.[1] ?? nearby ?? (WHOLE_PAGE.test(text) && extensionOf(block) !== 'js' ? ENTRY : undefined)
  );
}

const isWholePage = (text: string): boolean => WHOLE_PAGE.test(text) && INNER_ELEMENT.test(text);

/** Whether a text is a piece that is quoted to explain `other`, rather than a new version of it. */
function isExcerpt(path: string, text: string, other: string): boolean {
  if (path.endsWith('.html') && isWholePage(text) !== isWholePage(other)) return isWholePage(other);
  return text.length < other.length / 2;
}

/** A whole page wins over a fragment, then a name in the fence over any other, then the last that is no excerpt. */
function chosenText(path: string, versions: Version[], before = ''): string | undefined {
  const wholes = versions.filter(({ text }) => path.endsWith('.html') && isWholePage(text));
  const fit = wholes.length > 0 ? wholes : versions;
  const fenced = fit.filter(({ isNamedInFence }) => isNamedInFence);
  const texts = (fenced.length > 0 ? fenced : fit).map(({ text }) => text);
  // A repair may shrink a file, if the block is clearly meant as that file.
  const rivals = fenced.length > 0 || wholes.length > 0 ? texts : [...texts, before];
  return texts.findLast((text) => !rivals.some((other) => isExcerpt(path, text, other)));
}

export function filesIn(reply: string, before: App = {}): App {
  const answer = reply.replace(/^.*<\/think>/s, '');
  const blocks = blocksIn(answer);
  const start = answer.search(WHOLE_PAGE);
  if (blocks.length === 0 && start >= 0) return { [ENTRY]: answer.slice(start).replace(/(<\/html>).*$/is, '$1') };

  const versions = new Map<string, Version[]>();
  const files: App = {};
  const offer = (path: string, { info, text }: Block): void => {
    const all = [...(versions.get(path) ?? []), { text, isNamedInFence: FILE_NAME.test(info) }];
    versions.set(path, all);
    const chosen = chosenText(path, all, before[path]);
    if (chosen !== undefined) files[path] = chosen;
  };
  const unnamed: Block[] = [];
  for (const block of blocks) {
    const name = nameOf(block);
    if (name) offer(name, block);
    else unnamed.push(block);
  }
  // An unnamed block stands for the page, or for a file of its kind that the page asks for and that is missing
  // or only quoted from.
  for (const block of unnamed) {
    const page = files[ENTRY] ?? before[ENTRY] ?? '';
    const linked = [...page.matchAll(/(?:src|href)=["']?(?:\.?\/)?([\w./-]+)/g)].map(([, path = '']) => path);
    const paths = [ENTRY, ...linked].filter((path) => path.endsWith(`.${extensionOf(block)}`) && !(path in before));
    const name =
      paths.find((path) => !(path in files)) ?? paths.find((path) => isExcerpt(path, files[path] ?? '', block.text));
    if (name) offer(name, block);
  }
  return files;
}
