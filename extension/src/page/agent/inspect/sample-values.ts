// The values that `probe` types into fields.
import { isTag } from '../../dom/tree.ts';

const BY_TYPE: Record<string, string> = {
  email: 'kim@example.com',
  url: 'https://example.com/',
  tel: '5550100',
  password: 'Sample-481516!',
  date: '2030-06-15',
  'datetime-local': '2030-06-15T12:00',
  month: '2030-06',
  week: '2030-W24',
  time: '12:00',
  color: '#3366cc',
};
const WORD = 'Sample';
const NUMBER = 2;

/** Something plausible to put in a field; undefined for one that takes no text. */
export function sampleFor(field: Element): string | undefined {
  if (!isTag(field, 'input')) return field.matches('textarea, [contenteditable]') ? WORD : undefined;
  if (/^(checkbox|radio|file|button|submit|reset|image)$/.test(field.type)) return undefined;
  if (field.type === 'range') return field.value === (field.min || '0') ? field.max || '100' : field.min || '0';
  if (field.type === 'number' || /numeric|decimal/.test(field.inputMode)) {
    return String(Math.min(Math.max(NUMBER, Number(field.min || -Infinity)), Number(field.max || Infinity)));
  }
  const isForEmail = /e-?mail/i.test(`${field.name} ${field.id} ${field.placeholder}`);
  return BY_TYPE[field.type] ?? (isForEmail ? BY_TYPE.email : WORD.padEnd(field.minLength, 's'));
}
