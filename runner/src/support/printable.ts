// Makes untrusted text safe and short enough to print.
/** Escape sequences and the like in a page's text would repaint the terminal, or reorder what it shows. */
// oxlint-disable-next-line no-control-regex
const CONTROLS = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

/** Text from a page or a file, made safe for a terminal. Line breaks stay. */
export const printable = (text: string): string =>
  text
    .replace(/\r\n/g, '\n')
    .replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);

const LONGEST_QUOTE = 300;

export const clipped = (text: string, length = LONGEST_QUOTE): string =>
  text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…` : text;

export const quoted = (text: string | number): string => `"${clipped(String(text))}"`;
