// The computed styles that a snapshot keeps, and how much each shows.
import type { Styles } from './snapshot.ts';

interface Watched {
  /** How much a change in it shows. */
  weight: number;
  /** Its value where nothing sets it. Absent for an inherited property. */
  plain?: string;
}

export const SIDES = ['top', 'right', 'bottom', 'left'];

/** The properties that carry what a person sees of a state, and are the same with any font. */
export const WATCHED: Record<string, Watched> = {
  'background-color': { weight: 4, plain: 'rgba(0, 0, 0, 0)' },
  color: { weight: 3.5 },
  'text-decoration-line': { weight: 5, plain: 'none' },
  'font-weight': { weight: 3 },
  'font-size': { weight: 3 },
  'font-style': { weight: 3 },
  'background-image': { weight: 2.5, plain: 'none' },
  opacity: { weight: 2.5, plain: '1' },
  transform: { weight: 2, plain: 'none' },
  translate: { weight: 2, plain: 'none' },
  left: { weight: 2, plain: '' },
  rotate: { weight: 2, plain: 'none' },
  scale: { weight: 2, plain: 'none' },
  filter: { weight: 2, plain: 'none' },
  'box-shadow': { weight: 1.5, plain: 'none' },
  'outline-style': { weight: 1.5, plain: 'none' },
  fill: { weight: 3 },
  stroke: { weight: 3.5 },
  content: { weight: 3, plain: 'none' },
  ...Object.fromEntries(
    SIDES.flatMap((side) => [
      [`border-${side}-width`, { weight: 1.5, plain: '0px' }],
      [`border-${side}-color`, { weight: 1.5, plain: '' }],
    ]),
  ),
};

export const isInherited = (prop: string): boolean => WATCHED[prop]?.plain === undefined;

export const styleValue = (styles: Styles | undefined, prop: string): string =>
  styles?.[prop] ?? WATCHED[prop]?.plain ?? '';
