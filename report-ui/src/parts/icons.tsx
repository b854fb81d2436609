// The logo, and the icons: strokes on a 16 × 16 grid.
import type { VNode } from 'preact';

const RING = 'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5Z';

const PATHS = {
  check: 'm3.25 8.5 3 3 6.5-7',
  cross: 'm4 4 8 8m0-8-8 8',
  dash: 'M4.5 8h7',
  bang: 'M8 3.5v5.25M8 12.25v.01',
  warning: 'M8 2.25 1.75 13.25h12.5ZM8 6.75v2.5M8 11.25v.01',
  info: `${RING}M8 7.5V11M8 5.1v.01`,
  cause: 'M6 11.25c0-1.75-2.25-2.25-2.25-5a4.25 4.25 0 0 1 8.5 0c0 2.75-2.25 3.25-2.25 5ZM6.5 13.75h3',
  copy: 'M5.75 5.75h8v8h-8ZM10.25 3.5V2.25h-8v8H3.5',
  back: 'M13 8H3m4.25-4.25L3 8l4.25 4.25',
  forward: 'M3 8h10M8.75 3.75 13 8l-4.25 4.25',
  up: 'M8 13V3M3.75 7.25 8 3l4.25 4.25',
  down: 'M8 3v10M3.75 8.75 8 13l4.25-4.25',
  search: 'M7 2.25a4.75 4.75 0 1 0 0 9.5 4.75 4.75 0 0 0 0-9.5Zm3.5 8.25 3.25 3.25',
  pointer: 'm3 2.5 10.25 4.25-4.5 1.75L7 13Z',
  keyboard: 'M1.75 3.75h12.5v8.5H1.75ZM5.5 9.75h5M4.5 6.5h.01m2.32 0h.01m2.33 0h.01m2.32 0h.01',
  globe: `${RING}M1.75 8h12.5M8 1.75c-3.4 3.4-3.4 9.1 0 12.5 3.4-3.4 3.4-9.1 0-12.5`,
  pick: 'M8 3.25a4.75 4.75 0 1 0 0 9.5 4.75 4.75 0 0 0 0-9.5ZM8 1.25v3.5m0 6.5v3.5M1.25 8h3.5m6.5 0h3.5',
  record: `${RING}M8 6.25a1.75 1.75 0 1 0 0 3.5 1.75 1.75 0 0 0 0-3.5ZM8 7.5v1`,
  pause: 'M5.5 3.25v9.5m5-9.5v9.5',
  stop: 'M3.75 3.75h8.5v8.5h-8.5Z',
  undo: 'M5.5 2.75 2.5 5.75l3 3M2.5 5.75h7.25a3.75 3.75 0 0 1 0 7.5H6',
  redo: 'm10.5 2.75 3 3-3 3M13.5 5.75H6.25a3.75 3.75 0 0 0 0 7.5H10',
  play: 'M4.5 2.75v10.5L13 8Z',
  trash: 'M2.75 4.25h10.5M6 4.25v-2h4v2M4 4.25l.5 9.5h7l.5-9.5',
  download: 'M8 2.25v8M4.75 7 8 10.25 11.25 7M2.75 13.5h10.5',
  upload: 'M8 10.25v-8M4.75 5.5 8 2.25l3.25 3.25M2.75 13.5h10.5',
  lock: 'M3.25 7.25h9.5v6.5h-9.5ZM5.25 7.25V5a2.75 2.75 0 0 1 5.5 0v2.25',
  person: 'M8 2.25a2.75 2.75 0 1 0 0 5.5 2.75 2.75 0 0 0 0-5.5ZM2.75 13.75c.5-4.75 10-4.75 10.5 0',
  plus: 'M8 3v10M3 8h10',
  chevron: 'm6 3.75 4.25 4.25L6 12.25',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path
        d={PATHS[name]}
        fill="none"
        stroke="currentColor"
        stroke-width="1.5"
        stroke-linecap="round"
        stroke-linejoin="round"
      />
    </svg>
  );
}

/** An eye whose pupil is a tick. The extension's icons are drawn from this too. */
export function Logo({ size = 22, colour = '#4b45d6' }: { size?: number; colour?: string }): VNode {
  return (
    <svg xmlns="http://www.w3.org/2000/svg" width={size} height={size} viewBox="0 0 32 32" aria-hidden="true">
      <rect width="32" height="32" rx="8" fill={colour} />
      <path
        d="M3.5 16C6.5 10.2 10.9 7.5 16 7.5s9.5 2.7 12.5 8.5c-3 5.8-7.4 8.5-12.5 8.5S6.5 21.8 3.5 16Z"
        fill="#fff"
      />
      <path
        d="m11.5 16.3 3.2 3.2 5.8-6.5"
        fill="none"
        stroke={colour}
        stroke-width="3"
        stroke-linecap="round"
        stroke-linejoin="round"
      />
    </svg>
  );
}

export function Brand(): VNode {
  return (
    <span class="brand">
      <Logo />
      Witness
    </span>
  );
}
