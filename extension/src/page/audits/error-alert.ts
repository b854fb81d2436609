// Finds an error message that the app shows.
import { visibleText } from '../dom/text.ts';
import type { Audit } from './audit.ts';
import { namesOf } from './page/layers.ts';
import { chainOf, type Part } from './page/layout.ts';
import { isQuotedContent } from './raw-value.ts';

const ALERT = '[role=alert], [role=alertdialog]';
const MESSAGE = '[role=status], [aria-live]';
const MESSAGE_NAME = /alert|toast|snack|notif|flash|banner|callout|message/i;
/** A field's own mark, such as `has-error`, is not a message. */
const ERROR_NAME = /(?<!has-|no-|:)error(?!-?boundary)/i;
const ERROR_WORDS =
  /(?<!\b(no|0|without) )\b(err(or|eur|ore|o)|fehler|failed|failure)\b|ошибка|错误|失败|エラー|went wrong|(could ?n[o'’]t|unable to) /i;
/** How a message begins that reports a crash, whatever its markup. */
const CRASH =
  /^\W*((oops|sorry)\W+)?(something went wrong|an? (unexpected |unknown )?error (has )?occurred|internal server error|(unexpected )?application error)/i;
/** How far above its text a message's role or class may stand. */
const LEVELS = 4;
/** A longer text is a part of the page, not a message. */
const LONGEST_MESSAGE = 300;

function isError({ element }: Part, text: string): boolean {
  const names = namesOf(element);
  const isMessage = element.matches(`${ALERT}, ${MESSAGE}`) || MESSAGE_NAME.test(names);
  if (element.matches('[data-type=error], [data-variant=error]') || (isMessage && ERROR_NAME.test(names))) return true;
  return (
    (element.matches(ALERT) || (isMessage && /danger|negative|destructive|toast|snack/i.test(names))) &&
    ERROR_WORDS.test(text)
  );
}

export const errorAlert: Audit = ({ texts }) => {
  const alerts = new Set<Element>();
  for (const { part, text } of texts) {
    const alert =
      chainOf(part)
        .slice(0, LEVELS)
        .find((outer) => isError(outer, text)) ??
      (CRASH.test(text) && part);
    // A list of past errors, as in a log or a tracker, is the app's data.
    if (alert && !isQuotedContent(part) && !alert.element.closest('td, [role=gridcell], a')) alerts.add(alert.element);
  }
  return [...alerts]
    .map((element) => ({ element, text: visibleText(element), problem: ['reports an error'] }))
    .filter(({ text }) => text.length <= LONGEST_MESSAGE && /\p{L}/u.test(text));
};
