// Writes typed placeholders, relative dates, variables and unique values as Playwright Test code.
import {
  BROKEN_VALUE,
  mapTexts,
  PLACEHOLDER_TYPES,
  type PlaceholderType,
  sourceOfType,
  SUBSTITUTION_IN_TEXT,
  type Step,
} from '@witness/shared-schema';
import { validLocale } from '@witness/shared-schema/evidence';
import { args, Code, js, markOf } from './literals.ts';
import type { TestWriter } from './test-writer.ts';

/** Their code begins before their gesture's. */
const LISTENERS = /^(expect_request|expect_download|answer_dialog)$/;

/** Declares, at the top of the test, what holds a variable of the spec. */
export const variableFor = (name: string, test: TestWriter): Code =>
  test.prepare(`var_${name}`, js`let ${new Code(`var_${name}`)} = '';`);

/** Defines a variable for each value of a step that only the run knows, and gives the step with marks that stand for them. */
export function withRunValues<Given extends Step>(step: Given, test: TestWriter): Given {
  const dates = new Map<string, Code>();
  const define = (line: Code): unknown =>
    LISTENERS.test(step.action) ? test.beforeGesture(line) : test.lines.push(line);

  function date(written: string, [offset, inMonths, format, locale]: (string | undefined)[]): Code {
    if (dates.has(written)) return dates.get(written)!;
    const name = test.variable('date');
    const shift = { [inMonths ? 'months' : 'days']: Number(offset ?? 0) };
    const page = test.page(step.action === 'goto' ? {} : step);
    define(js`const ${name} = await ${test.use('fromToday')}(${args(page, shift, format, locale && validLocale(locale))});`);
    dates.set(written, name);
    return name;
  }

  /** As in a replay, one of the spec's `variables` gets its value when it is first used. */
  function variable(name: string): Code {
    const isFirstUse = !test.preparations.has(`var_${name}`);
    const holder = variableFor(name, test);
    if (isFirstUse) define(js`${holder} = ${marked(test.spec.variables?.[name] ?? '')};`);
    return holder;
  }

  function unique(shape = 'aaaaaa'): Code {
    const name = `unique_${shape}`;
    return test.prepare(name, js`const ${new Code(name)} = ${test.use('uniqueText')}(${shape});`);
  }

  function marked(text: string): string {
    return text.replace(
      SUBSTITUTION_IN_TEXT,
      (written: string, escape?: string, name?: string, shape?: string, ...rest: string[]) => {
        if (escape) return written.slice(1);
        return markOf(written.startsWith('{today') ? date(written, rest) : name ? variable(name) : unique(shape));
      },
    );
  }
  // A fallback is not exported.
  return mapTexts(step, (text, field) => (field === 'fallbacks' ? text : marked(text)));
}

function typeLine(type: PlaceholderType, locale: string): Code {
  const sources = new Set(
    ['en', validLocale(locale).slice(0, 3).replace('-', '')].map((each) => sourceOfType(type, each)),
  );
  const notEpoch =
    type === 'date' || type === 'age'
      ? String.raw`(?!\D{0,20}(?:\d\d?\D{1,12}){0,2}19(?:69|70)\b|(?:5[5-9]|6\d) years ago)`
      : '';
  const source = `${notEpoch}(?:${[...sources].join('|')})`.replaceAll(' ', String.raw`\s`);
  return js`${{ [type]: source }}`;
}

/** The function that fills in the placeholders which the test's code has; nothing if it has none. */
export function placeholderSupport(code: string, locale = 'en', isTypeScript = true): string[] {
  const used = PLACEHOLDER_TYPES.filter((type) => code.includes(`{${type}}`));
  if (!code.includes('withTypes(')) return [];
  const lines = used.map((type) => `    ${typeLine(type, locale).source.slice(2, -2)},`);
  const notBroken = js`${String.raw`(?!(?:[\w-]*[_-])?${BROKEN_VALUE}\b)`}`.source;
  return [
    String.raw`/** Fills in placeholders, such as {number}. A broken value, such as NaN, fits none. */
function withTypes({ source }${isTypeScript ? ': RegExp' : ''}) {
  const types${isTypeScript ? ': Record<string, string>' : ''} = {
${lines.join('\n')}
  };
  return new RegExp(source.replace(/\\.|\{([a-z]+)\}/g, (part, type) => (type ? ${notBroken} + types[type] : part)), 'isu');
}`,
  ];
}
