// For a selector that finds nothing: the elements of the page that are most like it.
import { namedPartsFor } from './named-parts.ts';
import { nameOf, ownTexts, roleOf } from '../../selectors/search.ts';
import { visibleText } from '../../dom/text.ts';
import { isDevTool } from '../../dom/dev-tools.ts';
import { shadowRootsIn } from '../../dom/tree.ts';
import { concealmentOf, isShown } from '../../dom/visibility.ts';
import { likeness } from './similarity.ts';
import { listed, named, say, type Sentence } from './sentence.ts';
import { hiddenBy } from './visibility.ts';

const ELEMENTS_SEARCHED = 10_000;
const NEAREST_NAMED = 3;
const LEAST_LIKENESS = 0.55;
/** Being of the role or tag that was sought breaks ties, and is enough when nothing has a similar name. */
const KIND_BONUS = 0.2;
const NAMING_ATTRIBUTES = ['id', 'data-testid', 'name', 'aria-label', 'placeholder', 'title', 'alt'];

/** The names and the kind that the last part of a selector asks for. */
function cluesIn(selector: string): { names: string[]; kind?: string } {
  const part =
    selector
      .split('>>')
      .map((one) => one.trim())
      .findLast((one) => !/^(nth|visible)=/.test(one)) ?? '';
  const quotes = Array.from(part.matchAll(/"((?:[^"\\]|\\.)+)"|'([^']+)'/g), ([, double, single]) => double ?? single!);
  const bare = part.replace(/"(?:[^"\\]|\\.)*"|'[^']*'/g, '""');
  const [, engine, body = ''] = /^([\w-]+)=(.*)/.exec(bare) ?? [];
  if (engine === 'role') return { names: quotes, kind: /^\w+/.exec(body)?.[0] };
  if (engine && engine !== 'css') return { names: quotes.length > 0 ? quotes : [body] };
  const subject = (engine ? body : bare).split(/[\s>+~]+/).at(-1) ?? '';
  const words = Array.from(subject.matchAll(/(?:[#.]|=)([\p{L}\p{N}_-]+)/gu), ([, word]) => word!);
  return { names: [...quotes, ...words], kind: /^[a-z][\w-]*/i.exec(subject)?.[0] };
}

function labelsOf(element: Element, role: string | undefined): string[] {
  const attributes = NAMING_ATTRIBUTES.flatMap((name) => element.getAttribute(name) ?? []);
  const isNamed = role !== undefined && element.childElementCount < 10;
  return [...attributes, ...element.classList, ...ownTexts(element), ...(isNamed ? [nameOf(element)] : [])];
}

function describe(element: Element): Sentence {
  const concealment = concealmentOf(element);
  if (concealment) return say`${named(element)}, which is ${hiddenBy(element, concealment)}`;
  const [phrase, text] = [named(element), visibleText(element)];
  const saysItself = text === '' || text.length > 60 || phrase.selector.includes(text);
  return saysItself ? [phrase] : say`${phrase} (${{ quote: text }})`;
}

/** What the page has that is most like what a selector did not find. */
export function nearestTo(selector: string): Sentence[] {
  if (
    !document.body ||
    (visibleText(document.body) === '' && !document.querySelector('input, button, img, svg, canvas, iframe'))
  ) {
    return [say`The page is blank.`];
  }
  const parts = namedPartsFor(selector);
  if (parts) return [parts];
  const { names, kind } = cluesIn(selector);
  const scored = [document.body, ...shadowRootsIn(document).filter(({ host }) => !isDevTool(host))]
    .flatMap((root) => [...root.querySelectorAll(':not(script, style, slot)')])
    .slice(0, ELEMENTS_SEARCHED)
    .map((element) => {
      const role = roleOf(element);
      const labels = labelsOf(element, role);
      const best = Math.max(0, ...names.flatMap((name) => labels.map((label) => likeness(name, label))));
      const isOfKind =
        kind !== undefined && (kind === role || kind === element.localName) && !/^(div|span)$/.test(kind);
      return { element, isAlike: best >= LEAST_LIKENESS, isOfKind, score: best + (isOfKind ? KIND_BONUS : 0) };
    })
    .toSorted((one, other) => other.score - one.score);
  const alike = scored.filter(({ isAlike }) => isAlike);
  const nearest = alike.length > 0 ? alike : scored.filter(({ isOfKind, element }) => isOfKind && isShown(element));
  if (nearest.length === 0)
    return [say`Nothing like it is on the page, which shows ${{ quote: visibleText(document.body) }}.`];
  const lead = alike.length > 0 ? 'Nearest on the page' : 'Of that kind, the page has';
  return [say`${lead}: ${listed(nearest.slice(0, NEAREST_NAMED).map(({ element }) => describe(element)))}.`];
}
