// The actions that open pages and control the browser.
import * as z from 'zod';
import { defineAction, milliseconds, size } from './define.ts';

const plain = (description: string, words: string) =>
  defineAction({ kind: 'gesture', description, fields: {}, example: {}, wording: () => words });

export const navigation = {
  goto: defineAction({
    kind: 'gesture',
    description: 'Opens a page and waits for it to load. With the next unused `tab`, opens a new tab.',
    fields: {
      url: z.string().min(1).optional(),
      path: z.string().default('/index.html').describe('Appended to the base, sub-path included.'),
      status: z
        .int()
        .min(200)
        .max(599)
        .optional()
        .describe('The status that the page must have. Default: any below 400.'),
    },
    example: { path: '/index.html' },
    wording: (step) => `Open ${step.url ?? step.path ?? '/index.html'}`,
  }),
  back: plain("Presses the browser's Back button.", 'Go back'),
  forward: plain("Presses the browser's Forward button.", 'Go forward'),
  reload: plain('Reloads the page.', 'Reload the page'),
  close_tab: plain('Closes the tab or popup that `tab` names.', 'Close the tab'),
  switch_role: defineAction({
    kind: 'gesture',
    description:
      'Closes the tabs, and goes on in a blank one as the person whom a set-up spec signs in. The others stay signed in. A goto must follow.',
    fields: { setup: z.string().min(1).describe("A path from this spec's folder.") },
    example: { setup: 'sign-in-reviewer.json' },
    wording: (step) => `Switch to the role of ${step.setup}`,
  }),
  viewport: defineAction({
    kind: 'gesture',
    description: 'Resizes the page.',
    fields: size,
    example: { width: 390, height: 844 },
    wording: (step) => `Resize the page to ${step.width} × ${step.height}`,
  }),
  wait: defineAction({
    kind: 'other',
    description: 'Waits for a fixed time. A check is the better wait: it is retried until it holds.',
    fields: { ms: milliseconds.default(500) },
    example: { ms: 500 },
    wording: (step) => `Wait ${step.ms ?? 500} ms`,
  }),
  include: defineAction({
    kind: 'other',
    description: "Runs another spec's steps here, such as a shared login.",
    fields: { spec: z.string().min(1).describe("A path from this spec's folder.") },
    example: { spec: 'login.json' },
    wording: (step) => `Run the steps of ${step.spec}`,
  }),
};
