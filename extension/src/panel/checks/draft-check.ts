// Fills in a new check from the picked element's present text, value or style.
import type { StepInput } from '@witness/shared-schema';
import type { Picked } from '../../picker/messages.ts';
import type { PickedInPage } from './picking-bar.tsx';

export type CheckKind = 'Text' | 'Value' | 'Visibility' | 'Style' | 'Screenshot';

/** A longer text is checked by its beginning: all of it would break on any edit. */
const LONGEST_EXACT_TEXT = 120;

/** Offered first: these carry most of what goes visibly wrong. */
const USUAL_STYLES = [
  'color',
  'background-color',
  'border-top-color',
  'opacity',
  'font-size',
  'font-weight',
  'text-decoration-line',
  'display',
  'transform',
];

export const styleNames = ({ styles }: Picked): string[] => [...new Set([...USUAL_STYLES, ...Object.keys(styles)])];

/** The likeliest first. */
export function kindsFor({ text, value, checked }: Picked): [CheckKind, ...CheckKind[]] {
  const looks = ['Visibility', 'Style', 'Screenshot'] as const;
  if (value !== undefined || checked !== undefined) return ['Value', ...looks];
  return text ? ['Text', ...looks] : [...looks, 'Text'];
}

export const selectorsFor = (picked: Picked, kind: CheckKind): string[] =>
  kind === 'Text' ? [...new Set([...picked.textSelectors, ...picked.selectors])] : picked.selectors;

/** A check that holds on the element as it was picked. */
export function draftCheck(picked: Picked, kind: CheckKind, screenshotName: string): StepInput {
  const [selector = 'body'] = selectorsFor(picked, kind);
  const { text, value = '', checked, styles } = picked;
  switch (kind) {
    case 'Text': {
      const exact = text.length <= LONGEST_EXACT_TEXT;
      const beginning = Array.from(text).slice(0, LONGEST_EXACT_TEXT).join('').replace(/ \S*$/, '');
      return { action: 'expect_text', selector, text: exact ? text : beginning, exact };
    }
    case 'Value':
      return checked === undefined
        ? { action: 'expect_value', selector, value }
        : { action: 'expect_checked', selector, checked };
    case 'Visibility':
      return { action: 'expect_visible', selector };
    case 'Style': {
      const prop = /^rgba\(.*, 0\)$/.test(styles['background-color'] ?? '') ? 'color' : 'background-color';
      return { action: 'expect_style', selector, prop, value: styles[prop] ?? '' };
    }
    case 'Screenshot':
      return { action: 'expect_screenshot', selector, name: screenshotName };
  }
}

/** The step, on the picked element. The old one's fallbacks would lead back to that. */
export function withPickedElement(step: StepInput, { picked, frame }: PickedInPage): StepInput {
  const [selector] = selectorsFor(picked, step.action === 'expect_text' ? 'Text' : 'Value');
  return {
    ...step,
    selector,
    frame: frame.length > 0 ? frame : undefined,
    fallbacks: undefined,
    element: undefined,
  } as StepInput;
}
