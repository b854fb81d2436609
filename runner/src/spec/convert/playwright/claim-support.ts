// The functions that an exported file defines for claims: lists, words within a region, the focus ring, tuned styles,
// relative dates and selectors by meaning. Each is a short form of Witness's own rule. See support-code.ts.
const ROWS = 'tr, li, article, [role=row], [role=listitem], [role=option], [role=treeitem], [role=article]';
const CELLS = 'td, th, [role=cell], [role=gridcell], [role=rowheader]';

export const CLAIM_SUPPORT = {
  partsOf: String.raw`«interface Part { kind: string; isRow: boolean; isCell: boolean; isHeader: boolean; x: number; y: number; texts: string[]; parts: Part[] }

»/** The visible elements as a tree. Each reads its whole text, and each stretch of its own. */
const partsOf = (locator«: Locator») =>
  locator.evaluateAll((roots) => {
    const read = (element«: Element»)«: Part & { raw: string }» => {
      const style = getComputedStyle(element);
      const isShown = style.display === 'contents' || (element.checkVisibility({ opacityProperty: true }) && !/^rect\([01]px, [01]px/.test(style.clip));
      const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
      const parts«: Part[]» = [];
      const runs = [''];
      let raw = '';
      for (const node of !isShown || element.matches('textarea') ? [] : slotted.length > 0 ? slotted : (element.shadowRoot ?? element).childNodes) {
        if (node instanceof Element) {
          const part = read(node);
          raw += part.raw;
          runs.push('');
          if (part.texts.length > 0) parts.push(part);
        } else if (node instanceof Text && style.visibility === 'visible') {
          raw += node.data;
          runs[runs.length - 1] += node.data;
        }
      }
      const { x, y } = element.getBoundingClientRect();
      const isRow = element.matches('${ROWS}');
      return {
        kind: element.localName + (isRow ? '' : '.' + element.classList[0]),
        isRow,
        isCell: element.matches('${CELLS}'),
        isHeader: element.matches('thead > tr, tr:not(:has(> td)), :has(> [role=columnheader])'),
        x,
        y,
        texts: [raw, ...runs].map((text) => text.replace(/\s+/g, ' ').trim()).filter(Boolean),
        parts,
        raw: /^(inline|contents|none)/.test(style.display) && !element.matches('br, text') ? raw : ' ' + raw + ' ',
      };
    };
    return roots.map(read);
  });
const textsOf = (part«: Part»)«: string[]» => [...part.texts, ...part.parts.flatMap(textsOf)];`,

  textsIn: `/** What each element within the matches reads. */
const textsIn = async (locator«: Locator») => [...new Set((await partsOf(locator)).flatMap(textsOf))];`,

  expectList: `«type Key = string | RegExp;

»/** Finds a list by the words of its items, and checks that each of them is listed once. */
async function expectList(locator«: Locator», { items: keys = [], without = [], count, ordered, timeout = 5000 }«: { items?: Key[]; without?: Key[]; count?: number; ordered?: boolean; timeout?: number }») {
  const has = (part«: Part», key«: Key») => textsOf(part).some((text) => (typeof key === 'string' ? text === key : key.test(text)));
  const listsIn = ({ parts }«: Part»)«: Part[][]» => [
    ...parts.flatMap(listsIn),
    ...[...new Set(parts.map(({ kind }) => kind))].map((kind) => parts.filter((part) => part.kind === kind && !part.isCell && !part.isHeader)),
  ];
  const rank = (list«: Part[]») => {
    const named = Math.min(list.filter((item) => keys.some((key) => has(item, key))).length, keys.filter((key) => list.some((item) => has(item, key))).length);
    return named === 1 ? 1 + (list[0]?.isRow ? 0.5 : list.length > 1 ? 0.25 : 0) : named;
  };
  await expect(async () => {
    const scopes = await partsOf(locator);
    expect(scopes, 'the element').not.toEqual([]);
    const [items = []] = keys.length > 0 ? scopes.flatMap(listsIn).sort((one, other) => rank(other) - rank(one)) : [scopes];
    if (items.every(({ x }) => x === items[0]?.x)) items.sort((one, other) => one.y - other.y);
    const placesOf = (key«: Key») => items.flatMap((item, at) => (has(item, key) ? [at] : []));
    const sameAs = (key«: Key», among«: Key[]») => among.filter((each) => String(each) === String(key)).length;
    for (const key of keys) expect(placesOf(key), 'items with ' + key).toHaveLength(sameAs(key, keys));
    for (const key of without) expect(placesOf(key), 'items with ' + key).toEqual([]);
    if (count !== undefined) expect(items.map(({ texts }) => texts[0])).toHaveLength(count);
    const places = keys.map((key, at) => placesOf(key)[sameAs(key, keys.slice(0, at))] ?? 0);
    if (ordered) expect(places, 'the order').toEqual([...places].sort((one, other) => one - other));
  }).toPass({ timeout });
}`,

  showsFocus: String.raw`/** By an outline, or by a look that a rule for the focus gives to the element or to one near it. */
const showsFocus = (locator«: Locator») =>
  locator.evaluate((element) => {
    const focused = element.querySelector(':focus') ?? element;
    const isDrawn = (value«: string») => value.split(/,(?![^(]*\))/).some((layer) => /[1-9][\d.]*px/.test(layer) && !/none|rgba\(.*, 0\)/.test(layer));
    if (/auto/.test(getComputedStyle(focused).outline) || isDrawn(getComputedStyle(focused).outline)) return true;
    const near = [focused, focused.nextElementSibling, ...focused.children, ...((focused« as HTMLInputElement»).labels ?? [])];
    for (let outer = focused.parentElement, level = 0; outer && level < 3; outer = outer.parentElement, level++) near.push(outer);
    const shows = (rule«: CSSRule», outer«: string»)«: boolean» => {
      const { selectorText, style, cssRules = [] } = rule« as Partial<CSSStyleRule>»;
      const selector = selectorText?.replaceAll('&', ':is(' + outer + ')') ?? outer;
      const pseudo = /::(before|after)/.exec(selector)?.[0];
      const matching = style && /:focus|\[data-focus/.test(selector) ? near.filter((each) => each?.matches(selector.replace(/::(before|after)/g, ''))) : [];
      const isShown = matching.some((each) => {
        const [look, set] = [getComputedStyle(each«!», pseudo), ' ' + style?.cssText];
        return / (background|border|color|text-decoration|opacity|filter)/.test(set) || (/shadow|ring/.test(set) && isDrawn(look.boxShadow)) || isDrawn(look.outline);
      });
      return isShown || [...cssRules].some((inner) => shows(inner, selector));
    };
    const { styleSheets, adoptedStyleSheets } = focused.getRootNode()« as Document»;
    const readable = [...styleSheets, ...adoptedStyleSheets].filter(({ href }) => !href || href.startsWith(location.origin));
    return readable.some((sheet) => [...sheet.cssRules].some((rule) => shows(rule, '')));
  });`,

  tunedStyle: String.raw`/** The computed style; but the recorded value where it is only a shade off, or where the token still gives it. */
const tunedStyle = (locator«: Locator», asked«: { prop: string; value: string; was?: string; token?: string; pseudo?: string }») =>
  locator.evaluate((element, { prop, value, was = '', token, pseudo }) => {
    const read = () => getComputedStyle(element, pseudo).getPropertyValue(prop);
    const found = read();
    const levelsOf = (colour«: string», ground«: string») => {
      if (!CSS.supports('color', colour)) return [NaN];
      const canvas = new OffscreenCanvas(1, 1).getContext('2d')«!»;
      for (canvas.fillStyle of [ground, colour]) canvas.fillRect(0, 0, 1, 1);
      return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    };
    const apart = (one«: string», other«: string», ground = 'white') =>
      one === other ? 0 : Math.max(...levelsOf(one, ground).map((level, at) => Math.abs(level - Number(levelsOf(other, ground)[at]))));
    if (apart(found, value) <= 2 && apart(found, value, 'black') <= 2) return value;
    if (/^none$|(^rgba.*,|\/) 0\)$/.test(found) || apart(found, was) <= 1) return found;
    if (apart(found, value) <= Math.min(48, apart(value, was) * 0.35)) return value;
    // Where the gesture turned dark to light, or light to dark, the new value must lie on the recorded side.
    const [now = 0, recorded = 0, earlier = 0] = [found, value, was].map((colour) => levelsOf(colour, 'white').reduce((sum, level) => sum + level / 3, 0));
    if (!token || (Math.abs(recorded - earlier) > 170 && Math.abs(now - recorded) >= Math.abs(now - earlier))) return found;
    // The token gives the style if the style changes without it. The page is not drawn in between.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync('html, body { ' + CSS.escape(token) + ': initial !important } *, ::before, ::after { transition: none !important }');
    document.adoptedStyleSheets.push(sheet);
    const without = read();
    sheet.deleteRule(0);
    read();
    document.adoptedStyleSheets.pop();
    return without === found ? found : value;
  }, asked);`,

  fromToday: String.raw`/** A date some days or months from the page's today. */
async function fromToday(page«: Page», { days = 0, months = 0 }, format«: string», locale = 'en') {
  const today = new Date(await page.evaluate(() => new Date().toDateString()));
  const lastDay = new Date(today.getFullYear(), today.getMonth() + months + 1, 0).getDate();
  const date = new Date(today.getFullYear(), today.getMonth() + months, Math.min(today.getDate(), lastDay) + days);
  return format.replace(/'([^']*)'|yyyy|yy|M{1,4}|E{3,4}|d[do]?/g, (token, quoted«?: string») => {
    const number = token[0] === 'y' ? date.getFullYear() : token[0] === 'M' ? date.getMonth() + 1 : date.getDate();
    if (token === 'do') return number + ((Math.floor(number / 10) !== 1 && ['', 'st', 'nd', 'rd'][number % 10]) || 'th');
    if (!/^(MMM|E)/.test(token)) return quoted ?? (token.length === 2 ? ('0' + number).slice(-2) : String(number));
    const part = token[0] === 'M' ? 'month' : 'weekday';
    const names = new Intl.DateTimeFormat(locale, { [part]: token.length === 4 ? 'long' : 'short', day: format.includes('d') ? 'numeric' : undefined });
    return names.formatToParts(date).find(({ type }) => type === part)?.value.replace(/\.$/, '') ?? '';
  });
}`,

  literally: String.raw`const literally = (text«: string») => text.replace(/[.*+?^$|(){}[\]\\]/g, '\\$&');`,

  collectStrayDialogs: `/** Dismisses the dialogs that no step answers, and gives their messages. */
function collectStrayDialogs(context«: BrowserContext») {
  const messages«: string[]» = [];
  context.on('dialog', (dialog) => {
    if ((dialog.page()« as { listenerCount?(event: string): number } | null»)?.listenerCount?.('dialog')) return;
    if (dialog.type() === 'beforeunload') return dialog.accept();
    messages.push(dialog.message());
    return dialog.dismiss();
  });
  return messages;
}`,

  meaningEngine: String.raw`/** row="Ann" has those words; cell="Age" is under that header; labelled="Status" and number="Total" are beside that label. */
function meaningEngine(name«: string») {
  const tidy = (text«: string») => text.replace(/\s+/g, ' ').trim();
  const isShown = (element«: Element») => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const textOf = (element«: Element»)«: string» =>
    [...element.childNodes].map((node) => (node instanceof Text ? node.data : node instanceof Element && isShown(node) ? textOf(node) : '')).join('');
  const reading = (parent«: ParentNode», words«: string»)«: Element[]» =>
    [...parent.children].flatMap((child) => {
      const inner = [child, child.shadowRoot].flatMap((each) => (each ? reading(each, words) : []));
      const runs = [...child.childNodes].map((node) => (node instanceof Text ? node.data : node instanceof Element ? '\0' : '')).join('').split('\0');
      const reads = [child.textContent ?? '', ...runs].some((text) => [words, words + ':', words + ' :'].includes(tidy(text)));
      return inner.length > 0 ? inner : reads && isShown(child) ? [child] : [];
    });
  function cells(row«: Element», words«: string») {
    let [outer, headers] = [row.parentElement, []« as Element[]»];
    for (; outer && headers.length === 0; outer = outer.parentElement)
      headers = [...outer.querySelectorAll(':is(th, [role=columnheader]):not([scope=row], tr:has(> td:not(:empty)) > th:not(thead *))')];
    const boxes = headers.filter((header) => tidy(textOf(header)).replace(/^[^\p{L}\d#%]+|[^\p{L}\d#%)]+$/gu, '') === words).map((header) => header.getBoundingClientRect());
    return [...row.querySelectorAll('${CELLS}')].filter((cell) => {
      const { left, width } = cell.getBoundingClientRect();
      return cell.parentElement?.closest('${ROWS}') === row && width > 0 && boxes.some((box) => box.left <= left + width / 2 && left + width / 2 <= box.right);
    });
  }
  function beside(label«: Element») {
    if (label.closest('thead, [role=columnheader], option')) return undefined;
    while (label.parentElement && tidy(textOf(label.parentElement)) === tidy(textOf(label))) label = label.parentElement;
    const worded = [...(label.parentNode?.children ?? [])].filter((each) => isShown(each) && tidy(textOf(each)) !== '');
    const at = worded.indexOf(label);
    const isNumber = (each«: Element») => /^[^\p{L}\d]{0,3}(?:[A-Z]{1,3}\W? ?)?(?:\d|NaN|undefined|null)[\d.,'’ ]*(?:[^\p{L}\d]{0,3}| ?\p{L}{1,3}\.?)$/u.test(tidy(textOf(each)));
    const near = [worded[at + 1], worded[at + 2], worded[at - 1]].flatMap((each) => (each ? [each, ...each.children] : []));
    return name === 'number' ? near.find(isNumber) : worded[at + 1];
  }
  function queryAll(scope«: Element», body«: string») {
    const words = tidy(body.replace(/^"(.*)"$/s, '$1').replace(/\\(.)/g, '$1'));
    if (name === 'cell') return cells(scope, words);
    const found = reading(scope, words).map((each) => (name === 'row' ? each.closest('${ROWS}') : beside(each)));
    return [...new Set(found)].filter((each) => each && (name !== 'row' || !each.contains(scope)));
  }
  return { queryAll, query: (scope«: Element», body«: string») => queryAll(scope, body)[0] };
}

test.beforeAll(async ({ playwright }) => {
  for (const name of ['row', 'cell', 'labelled', 'number']) {
    await playwright.selectors.register(name, '(' + meaningEngine + ')("' + name + '")').catch((error) => {
      // Another exported file may have run in this worker.
      if (!/already registered/.test(String(error))) throw error;
    });
  }
});`,
};
