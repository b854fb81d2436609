// Compares two CSS values, with colours and lengths compared by what they mean.

/** What a value's units and colour names mean where it is used. */
export interface ValueContext {
  /** Red, green and blue of 255 and alpha of 1; undefined for what is no colour. */
  color(token: string): number[] | undefined;
  /** Pixels in each unit that depends on the element or the window. */
  units: Record<string, number>;
}

/** Layout rounds to 1/64 px. */
const LENGTH_SLACK_PX = 0.02;
/** Stored values are rounded to three places. */
const NUMBER_SLACK = 0.001;
/** A conversion between colour spaces may round a channel either way, and alpha is kept in eight bits. */
const COLOR_SLACK = [1, 1, 1, 0.005];

const FIXED_UNITS: Record<string, [factor: number, unit: string]> = {
  pt: [96 / 72, 'px'],
  pc: [16, 'px'],
  in: [96, 'px'],
  cm: [96 / 2.54, 'px'],
  mm: [96 / 25.4, 'px'],
  ms: [0.001, 's'],
  turn: [360, 'deg'],
  rad: [180 / Math.PI, 'deg'],
};

const NUMBER = /^([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)([a-z%]*)$/i;
const TOKEN =
  /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|url\([^"')]*\)|(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color)\([^()]*\)|[^\s,/()"']+|\S/gi;

type Token = { color: number[] } | { amount: number; unit: string } | { word: string };

function parseToken(text: string, context: ValueContext): Token[] {
  if (/^["']/.test(text)) return [{ word: `"${text.slice(1, -1)}"` }];
  if (/^url\(/i.test(text)) return ['url', '(', `"${text.slice(4, -1).trim()}"`, ')'].map((word) => ({ word }));
  const [, digits, suffix = ''] = NUMBER.exec(text) ?? [];
  if (digits === undefined) {
    const color = context.color(text);
    return [color ? { color } : { word: text.toLowerCase() }];
  }
  const written = suffix.toLowerCase();
  const relative = Object.hasOwn(context.units, written) ? ([context.units[written]!, 'px'] as const) : undefined;
  const [factor, unit] = relative ?? (Object.hasOwn(FIXED_UNITS, written) ? FIXED_UNITS[written]! : [1, written]);
  return [{ amount: Number(digits) * factor, unit }];
}

function sameToken(one: Token, other: Token, tolerance: number): boolean {
  if ('color' in one && 'color' in other) {
    const areBothClear = one.color[3] === 0 && other.color[3] === 0;
    return areBothClear || COLOR_SLACK.every((slack, at) => Math.abs(one.color[at]! - other.color[at]!) <= slack);
  }
  if ('amount' in one && 'amount' in other) {
    if (one.unit !== other.unit) return one.amount === 0 && other.amount === 0;
    const slack = one.unit === 'px' ? LENGTH_SLACK_PX + tolerance : NUMBER_SLACK;
    return one.amount === other.amount || Math.abs(one.amount - other.amount) <= slack;
  }
  return 'word' in one && 'word' in other && one.word === other.word;
}

/** Whether two CSS values are the same, with colours and lengths compared by value. `tolerance` is in pixels. */
export function sameValue(one: string, other: string, context: ValueContext, tolerance = 0): boolean {
  const [ones = [], others = []] = [one, other].map((value) =>
    (value.match(TOKEN) ?? []).flatMap((text) => parseToken(text, context)),
  );
  return ones.length === others.length && ones.every((token, at) => sameToken(token, others[at]!, tolerance));
}
