// Finds the line of a Vue template on which an element or a component is written.
import type { TemplateTag } from '@witness/extension/page';
import { collapseSpace } from '@witness/shared-schema/pattern';

/** Its name, its attributes, and the text up to the next tag. */
const OPENING_TAG = /<([\w.-]+)((?:"[^"]*"|'[^']*'|[^<>"'])*)>([^<]*)/g;
/** Bound attributes and directives have no fixed value, and `ref` and `key` are not passed on. */
const FIXED_ATTRIBUTE = /\s(?!v-|ref=|key=|style=)([\w-]+)="([^"]*)"/g;
const NOT_TEMPLATE = /<!--[^]*?-->|<(script|style)\b[^]*?<\/\1>/g;

/** `my-button`, `MyButton` and `myButton` are one name. */
const plain = (name: string): string => name.replaceAll('-', '').toLowerCase();

/** Undefined unless one tag fits best, or as many fit as the page has twins. */
export function lineInTemplate(source: string, { tag, props, text, twins }: TemplateTag): number | undefined {
  const template = source.replace(NOT_TEMPLATE, (part) => part.replace(/[^\n]/g, ' '));
  const values = new Map(Object.entries(props).map(([name, value]) => [plain(name), value]));
  const classes = values.get('class')?.split(/\s+/) ?? [];
  const fitting = [...template.matchAll(OPENING_TAG)].flatMap(
    ({ 1: name = '', 2: rest = '', 3: inner = '', index }) => {
      const attributes = [...rest.matchAll(FIXED_ATTRIBUTE)].flatMap(([, key = '', value = '']) =>
        key === 'class'
          ? (value.match(/\S+/g) ?? []).map((each) => classes.includes(each))
          : values.get(plain(key)) === value,
      );
      const words = inner
        .split(/\{\{[^]*?(?:\}\}|$)|&#?\w+;/)
        .map(collapseSpace)
        .filter(Boolean);
      const tests = [...attributes, ...words.map((each) => text.includes(each))];
      return plain(name) === plain(tag) && tests.every(Boolean) ? { index, score: tests.length } : [];
    },
  );
  const best = fitting.filter(({ score }) => fitting.every((other) => other.score <= score));
  const found = best.length === 1 ? best[0] : best.length === twins?.count ? best[twins.index] : undefined;
  return found && template.slice(0, found.index).split('\n').length;
}
