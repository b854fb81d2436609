// Takes places in what a page has loaded to lines of the project's files, through source maps where there are any.
import { FlattenMap, originalPositionFor, sourceContentFor, type TraceMap } from '@jridgewell/trace-mapping';
import type { Origin, RuleSource } from '@witness/extension/page';
import { type Position, positionFinder } from '@witness/shared-schema';
import type { BrowserContext, Response } from 'playwright-core';
import { LOOPBACK } from '../../spec/access.ts';
import { isOnOrigin, spellingsOf } from '../../spec/address.ts';
import { lineInComponent, positionInFile } from '../causes/rule-line.ts';
import { isLibrary, type ProjectFile, ProjectFiles } from './project-files.ts';
import { lineInTemplate } from './template-line.ts';

export interface SourceLine {
  file: ProjectFile;
  line: number;
}

/** A script, a style sheet or a page, as the browser got it. */
interface Served {
  url: string;
  text: string;
}

interface Surroundings {
  cwd: string;
  base: string | undefined;
  /** The folder that Witness serves at `base`. */
  serve: string | undefined;
  context: BrowserContext;
  responses: Map<string, Response>;
}

const MAP_TIME_MS = 5000;
const MAP_COMMENT = /\/[/*][#@] sourceMappingURL=([^\s*]+)[\s*/]*$/;
const STACK_FRAME = /((?:https?|file):\/\/\S+?):(\d+):(\d+)\)?$/;
/** React gives a server component's frames the address of the server's own file, with a counter. */
const SERVER_FRAME = /^(file:.+)\?\d+$/;
/** What may follow a function's text. Anything else makes it the beginning of a longer function. */
const AFTER_FUNCTION = /^ *([,;)\]}\r\n]|$)/;

/** A stack's frames, with nothing in the place of one that has no address. */
const framesOf = (stack: string): ((Position & { url: string }) | undefined)[] =>
  stack
    .split('\n')
    .filter((line) => /^\s+at |^[^\s@]*@/.test(line))
    .map((line) => STACK_FRAME.exec(line))
    .map((frame) => (frame ? { url: frame[1]!, line: Number(frame[2]), column: Number(frame[3]) } : undefined));

function offsetsOf(code: string, text: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(code); at >= 0; at = text.indexOf(code, at + 1)) {
    if (/[}"]$/.test(code) || AFTER_FUNCTION.test(text.slice(at + code.length, at + code.length + 20)))
      offsets.push(at);
  }
  return offsets;
}

/** It gives a line only where the file here is the one that the page was made from. */
export class SourceFinder {
  readonly #around: Surroundings;
  readonly #files: ProjectFiles;
  readonly #texts = new WeakMap<Response, Promise<string | undefined>>();
  readonly #maps = new Map<string, Promise<TraceMap | undefined>>();

  constructor(around: Surroundings) {
    this.#around = around;
    this.#files = new ProjectFiles(around.cwd);
  }

  /** The browser forgets what a page that was left had loaded. */
  async #served(url: string): Promise<Served | undefined> {
    const response = this.#around.responses.get(url);
    if (!response || isLibrary(url)) return undefined;
    if (!this.#texts.has(response))
      this.#texts.set(
        response,
        response.text().catch(() => undefined),
      );
    const text = await this.#texts.get(response);
    return text === undefined ? undefined : { url, text };
  }

  /** A map is asked for only beside its script, and only from the app or from this machine. */
  async #loadMap(written: string, url: string): Promise<TraceMap | undefined> {
    const { base, context } = this.#around;
    const address = new URL(written, url);
    if (address.protocol === 'data:') return FlattenMap(await (await fetch(address)).text(), url);
    const isOfApp = (base !== undefined && isOnOrigin(url, base)) || LOOPBACK.test(address.hostname);
    if (!isOfApp || address.origin !== new URL(url).origin) return undefined;
    const response = await context.request.get(address.href, { timeout: MAP_TIME_MS, maxRedirects: 0 });
    return FlattenMap(await response.text(), address.href);
  }

  #pathOf(url: string): string {
    const path = spellingsOf(URL.parse(url)?.pathname ?? url)
      .at(-1)!
      .replace(/\/$/, '/index.html');
    const { serve, base = '' } = this.#around;
    return serve !== undefined && url.startsWith(base) ? serve + path : path;
  }

  async #original({ url, text }: Served, { line, column }: Position): Promise<SourceLine | undefined> {
    const written = MAP_COMMENT.exec(text.slice(Math.max(0, text.lastIndexOf('sourceMappingURL=') - 4)))?.[1];
    if (!written) return this.#lineOf(await this.#files.find(this.#pathOf(url), text), line);
    return this.#throughMap(written, url, { line, column });
  }

  async #throughMap(written: string, url: string, { line, column }: Position): Promise<SourceLine | undefined> {
    // Many a build names a map that it doesn't publish, which is no fault of the app.
    const key = url + written;
    if (!this.#maps.has(key))
      this.#maps.set(
        key,
        this.#loadMap(written, url).catch(() => undefined),
      );
    const map = await this.#maps.get(key);
    const found = map && originalPositionFor(map, { line, column: column - 1 });
    if (!map || !found?.source) return undefined;
    const content = sourceContentFor(map, found.source) ?? undefined;
    return this.#lineOf(await this.#files.find(this.#pathOf(found.source), content), found.line);
  }

  #lineOf(file: ProjectFile | undefined, line: number | undefined): SourceLine | undefined {
    return file && line && line <= file.text.split('\n').length ? { file, line } : undefined;
  }

  async #ofFrame(frame: ReturnType<typeof framesOf>[number]): Promise<SourceLine | undefined> {
    const { base } = this.#around;
    const filename = SERVER_FRAME.exec(frame?.url ?? '')?.[1];
    if (frame && filename && base)
      return this.#throughMap(`${base}/__nextjs_source-map?${new URLSearchParams({ filename })}`, base, frame);
    const served = frame && (await this.#served(frame.url));
    return served && this.#original(served, frame);
  }

  /** Only if just one place has that text. */
  async #ofCode(code: string): Promise<SourceLine | undefined> {
    const all = await Promise.all([...this.#around.responses.keys()].map((url) => this.#served(url)));
    // A page or a module is loaded under several addresses.
    const distinct = new Map(all.flatMap((served) => (served ? [[served.text, served] as const] : [])));
    const places = [...distinct.values()].flatMap((served) =>
      offsetsOf(code, served.text).map((at) => ({ served, at })),
    );
    const [only] = places.length === 1 ? places : [];
    return only && this.#original(only.served, positionFinder(only.served.text)(only.at));
  }

  /** The innermost frame that is in the app's own code. */
  async ofStack(stack: string): Promise<SourceLine | undefined> {
    for (const frame of framesOf(stack)) {
      const found = await this.#ofFrame(frame);
      if (found) return found;
    }
    return undefined;
  }

  async ofOrigin(origin: Origin): Promise<SourceLine | undefined> {
    if ('stack' in origin) return this.#ofFrame(framesOf(origin.stack)[1]);
    if ('code' in origin) return this.#ofCode(origin.code);
    const file = await this.#files.find('template' in origin ? origin.template.file : origin.file);
    if (!file) return undefined;
    if ('template' in origin) return this.#lineOf(file, lineInTemplate(file.text, origin.template));
    const opensTag = file.text.split('\n')[origin.line - 1]?.[origin.column - 1] === '<';
    return opensTag ? { file, line: origin.line } : undefined;
  }

  /** Where the rule stands in what was served. */
  async servedRule(rule: RuleSource): Promise<(Served & Position) | undefined> {
    // After a route change the document's address is no longer the one that was loaded.
    const documents = [...this.#around.responses.values()].filter((one) => one.request().isNavigationRequest());
    for (const url of rule.inline === undefined ? [rule.url ?? ''] : documents.toReversed().map((one) => one.url())) {
      const served = await this.#served(url);
      const position = served && positionInFile(served.text, rule);
      if (position) return { ...served, ...position };
    }
    return undefined;
  }

  /** Undefined also for a rule that a tool such as Tailwind has written. */
  async ofRule(rule: RuleSource): Promise<SourceLine | undefined> {
    const { devFile, inline = '', url = '' } = rule;
    if (devFile) {
      const file = await this.#files.find(devFile);
      const written = this.#lineOf(file, file && lineInComponent(file.text, rule));
      const position = positionInFile(inline, rule);
      const sheet = { url: new URL(devFile, url).href, text: inline };
      return written ?? (position && this.#original(sheet, position));
    }
    const served = await this.servedRule(rule);
    return served && this.#original(served, served);
  }
}
