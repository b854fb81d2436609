// The ways in which Playwright's snapshot matchers are set, and what a careful user would keep out of a snapshot.

/** `aria` uses the snapshot that Playwright writes, and the others that of edit-snapshot.ts. */
export const ARIA = {
  aria: undefined,
  'aria-edited': { children: 'contain' },
  'aria-edited-equal': { children: 'deep-equal' },
} as const;

/** From the strictest to the most lenient, so a picture that passes one passes those after it. */
export const SCREENSHOT = {
  // The default threshold of 0.2 takes a pale fill for white.
  'screenshot-sharp': { isMasked: true, threshold: 0.02 },
  screenshot: { isMasked: false },
  'screenshot-100px': { isMasked: true, maxDiffPixels: 100 },
  'screenshot-1%': { isMasked: true, maxDiffPixelRatio: 0.01 },
} as const;

export type AriaSetting = keyof typeof ARIA;
export type ScreenshotSetting = keyof typeof SCREENSHOT;
/** `gestures` has no matcher: it fails only when a gesture can't be made. */
export type Setting = 'gestures' | AriaSetting | ScreenshotSetting;

export const ARIA_SETTINGS = Object.keys(ARIA) as AriaSetting[];
export const SCREENSHOT_SETTINGS = Object.keys(SCREENSHOT) as ScreenshotSetting[];
export const SETTINGS: Setting[] = ['gestures', ...ARIA_SETTINGS, ...SCREENSHOT_SETTINGS];

/** Text that differs from run to run. An edited aria snapshot has a pattern for it, and a masked screenshot covers it. */
export const VOLATILE_TEXT = new RegExp(
  [
    /\b\d[\d.]* ?(?:ms|s|seconds)\b/,
    /\b\d\d?:\d\d:\d\d\b/,
    /\b(?:\d+\s\w+ ago|yesterday|last (?:week|month)|just now)\b/,
    /\b[\da-f]{8}-[\da-f-]{27}\b/,
    /\b127\.0\.0\.1:\d+/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);

/** Also masked: a caret that a script draws, which Playwright can't hide. */
export const DRAWN_CARETS = '.monaco-editor .cursor, .CodeMirror-cursor';

/** Messages that go by a timer. Each is checked once and then hidden, or later snapshots would depend on the pace. */
export const TOASTS = '[data-sonner-toast], .toast, .toast-body, .MuiSnackbar-root, .ant-message-notice-wrapper';
