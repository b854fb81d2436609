// Writes typed placeholders and relative dates as Playwright Test code.
import {
  BROKEN_VALUE,
  mapTexts,
  PLACEHOLDER_TYPES,
  type PlaceholderType,
  sourceOfType,
  type Step,
} from '@witness/shared-schema';
import { RELATIVE_DATE, validLocale } from '@witness/shared-schema/evidence';
import { args, type Code, dateMark, js } from './literals.ts';
import type { TestWriter } from './test-writer.ts';

const DATE = new RegExp(String.raw`(\\)?${RELATIVE_DATE}`, 'g');
/** Their code begins before their gesture's. */
const LISTENERS = /^(expect_request|expect_download|answer_dialog)$/;

/** Defines a variable for each relative date of a step, and gives the step with marks that stand for the variables. */
export function withDateVariables(step: Step, test: TestWriter): Step {
  const marks = new Map<string, string>();
  function define(
    written: string,
    escape?: string,
    ...[offset, inMonths, format, locale]: (string | undefined)[]
  ): string {
    if (escape) return written.slice(1);
    if (marks.has(written)) return marks.get(written)!;
    const name = test.variable('date');
    const shift = { [inMonths ? 'months' : 'days']: Number(offset ?? 0) };
    const page = test.page(step.action === 'goto' ? {} : step);
    const line = js`const ${name} = await ${test.use('fromToday')}(${args(page, shift, format, locale && validLocale(locale))});`;
    if (LISTENERS.test(step.action)) test.beforeGesture(line);
    else test.lines.push(line);
    marks.set(written, dateMark(name));
    return dateMark(name);
  }
  // A fallback is not exported.
  return mapTexts(step, (text, field) => (field === 'fallbacks' ? text : text.replace(DATE, define)));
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
