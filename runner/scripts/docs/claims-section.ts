// The part of docs/spec.md on what may stand in a step's selectors, texts and styles.
export const CLAIMS = `## Selectors by meaning

Besides Playwright's selectors there are four that still hold when a column, a wrapper or a sibling is added. Their words are whole
and exact. A step that needs one element fails when such a selector matches two.

| Selector | Finds |
|---|---|
| \`row="Apollo"\` | The table row, list item, option or article in which an element reads that. |
| \`row="Apollo" >> cell="Budget"\` | The row's cell under that header. |
| \`labelled="Status"\` | The value after that label, as in a \`<dl>\`. For a field, use its role and name. |
| \`number="Total budget"\` | The number next to that label. |

## Placeholders

In a \`pattern\`, the \`items\` of a list and the patterns of addresses, these stand for a value of their type. \`NaN\`, \`undefined\`,
\`null\` and \`Invalid Date\` fit none of them, and 1970 is no date. A backslash before \`{\` or \`*\` makes it plain text.

| Placeholder | Fits, for example |
|---|---|
| \`{number}\` | 12, -3.5, 1,200.50 |
| \`{date}\` | 2026-03-09, March 9, 9. März 2026, tomorrow |
| \`{time}\` | 14:05, 2:05 PM |
| \`{age}\` | 3 days ago, just now, or a date |
| \`{id}\` | 42, a1b2c3, a UUID |
| \`{token}\` | A key or a signature in an address |
| \`{host}\` | localhost:3000 |
| \`*\` | Any text that is not empty, a broken value too |

## Relative dates

\`{today+28:d MMMM}\` is the date 28 days after the page's own today. It may stand in any text or selector of a step.
\`{today-1m:MMMM yyyy}\` counts in months, and \`{today:EEEE:de}\` names a locale; the default is English. A format has \`yyyy\`, \`yy\`,
\`MMMM\`, \`MMM\`, \`MM\`, \`M\`, \`dd\`, \`d\`, \`do\` (1st), \`EEEE\` and \`EEE\`, and other words in single quotes.

## Styles that follow tokens

\`\`\`json
{ "action": "expect_style", "selector": "#save", "styles": { "color": "rgb(21, 93, 252)" }, "was": { "color": "rgb(10, 10, 10)" }, "tokens": { "color": "--primary" } }
\`\`\`

While \`--primary\` still gives the colour, a new value of it passes with a notice. So does a shade near the expected one. The value
of \`was\` fails, as does a lost rule. Where the gesture turned light to dark, the new value must be dark too. \`witness update\` takes the
new value.

## Version 1

A spec with \`"version": 1\`, or with none, keeps its meaning: braces are plain text, \`settle\` is off, and a dialog that no step
answers is dismissed. A command that writes a placeholder into it makes it version 2, and so does \`enrich\`.`;
