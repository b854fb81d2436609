// Finds the design token behind a style: the custom property of the whole page that its value comes from.
import { ancestry } from '../tree.ts';
import { matchingRules, rankRules } from './cascade.ts';

const VARIABLE = /(?<=var\(\s*)--[\w-]+/g;
/** Tokens refer to one another, but not in longer chains than this. */
const LONGEST_CHAIN = 6;
const INHERITED = /^(--|color$|fill$|stroke$|font-)/;

/** A shorthand that holds `var()` gives its longhands no value, so the shorthand is read. */
function declared(style: CSSStyleDeclaration, prop: string): string {
  const shorthands = [
    prop,
    prop.replace(/-(top|right|bottom|left)/, ''),
    prop.replace(/-[a-z]+$/, ''),
    prop.split('-')[0]!,
  ];
  return shorthands.map((name) => style.getPropertyValue(name)).find(Boolean) ?? '';
}

/** The declaration that wins for a property, and the element that it stands on. */
function sourceOf(element: Element, prop: string, pseudo?: string): { value: string; on: Element } | undefined {
  const layers = [
    ...(pseudo ? [{ on: element, pseudo }] : []),
    ...ancestry(element).map((on) => ({ on, pseudo: undefined })),
  ];
  for (const layer of INHERITED.test(prop) ? layers : layers.slice(0, 1)) {
    const inline = layer.pseudo ? undefined : (layer.on as HTMLElement).style;
    const rule = (): CSSStyleDeclaration | undefined =>
      rankRules(matchingRules(layer.on, layer.pseudo), prop)[0]?.style;
    const style = inline && declared(inline, prop) ? inline : rule();
    const value = style && declared(style, prop);
    if (value && value !== 'inherit') return { value, on: layer.on };
  }
  return undefined;
}

/** The page-wide custom properties that give the style, through any that a component sets for itself. */
export function tokensOf(element: Element, prop: string, pseudo?: string, depth = 0): string[] {
  const source = depth < LONGEST_CHAIN ? sourceOf(element, prop, pseudo) : undefined;
  if (source && prop.startsWith('--') && source.on.matches('html, body')) return [prop];
  return (source?.value.match(VARIABLE) ?? []).flatMap((name) =>
    tokensOf(source!.on, name, source!.on === element ? pseudo : undefined, depth + 1),
  );
}
