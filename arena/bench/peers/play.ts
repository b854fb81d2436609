// Plays a journey in Playwright Test, with a snapshot of the first page and one after each gesture.
import type { Browser, Page } from 'playwright/test';
import { type Person, personAt, VIEWPORT } from '../recorder/person.ts';
import type { Subject } from '../recorder/subject.ts';
import { compareSnapshots, type Failures, writeSnapshots } from './matchers.ts';
import { type Setting, TOASTS } from './settings.ts';
import { settlerOf } from './settle.ts';

/** How long a gesture waits for its target: Witness's default. */
const GESTURE_TIMEOUT_MS = 5000;

/** In ms. `quiet` is how long the page must be still after a gesture; `timeout` the wait for an outcome or a match. */
interface Waits {
  quiet: number;
  timeout: number;
}

/** The pause that Witness's recordings get. */
const RECORDING: Waits = { quiet: 500, timeout: 15_000 };
/** Shorter, since a replay's matchers retry. */
export const JUDGING_QUIET_MS = 100;
/** The matchers' own retrying is the only wait, so the time is not the harness's. */
export const TIMING: Waits = { quiet: 0, timeout: 5000 };

export interface Stage {
  browser: Browser;
  subject: Subject;
  url: string;
}

interface Hooks {
  onMoment(page: Page, moment: number): Promise<void>;
  onUnseen(error: Error): void;
}

const hide = (elements: HTMLElement[]): void =>
  elements.forEach(({ style }) => style.setProperty('display', 'none', 'important'));

/** A gesture's snapshot is taken just before the next gesture, so it comes after the journey's own waits. */
async function play({ browser, subject, url }: Stage, { quiet, timeout }: Waits, hooks: Hooks): Promise<number> {
  const page = await browser.newPage({ viewport: VIEWPORT });
  const settle = quiet > 0 ? settlerOf(page, quiet) : async () => {};
  const { page: _, see, ...gestures } = personAt(page, { pace: 0, timeout });
  page.setDefaultTimeout(GESTURE_TIMEOUT_MS);
  // Witness fills a field at once too.
  gestures.type = (text) => page.keyboard.type(text);
  let moments = 0;
  async function snapshot(): Promise<void> {
    await hooks.onMoment(page, moments++);
    await page.locator(TOASTS).filter({ visible: true }).evaluateAll(hide);
  }
  const withSnapshot =
    (gesture: (...args: never[]) => Promise<void>) =>
    async (...args: never[]): Promise<void> => {
      await snapshot();
      await gesture(...args);
      await settle();
    };
  const person = {
    ...Object.fromEntries(Object.entries(gestures).map(([name, gesture]) => [name, withSnapshot(gesture)])),
    page,
    async see(outcome, isThere) {
      if (!(await isThere().catch(() => false))) await see(outcome, isThere).then(settle, hooks.onUnseen);
    },
  } as Person;
  try {
    await page.goto(url, { timeout: RECORDING.timeout });
    await settle();
    await subject.journey(person);
    await snapshot();
    return moments;
  } finally {
    await page.close();
  }
}

/** Writes the snapshots, and returns how many moments have one. Throws unless the journey sees all its outcomes. */
export const recordSnapshots = (stage: Stage): Promise<number> =>
  play(stage, RECORDING, {
    onMoment: writeSnapshots,
    onUnseen(error) {
      throw error;
    },
  });

/** A setting is dropped at its first mismatch. A gesture that can't be made fails all that are left. */
export async function replaySnapshots(stage: Stage, settings: Setting[], waits: Waits): Promise<Failures> {
  const failures: Failures = {};
  const left = (): Setting[] => settings.filter((setting) => !failures[setting]);
  await play(stage, waits, {
    async onMoment(page, moment) {
      Object.assign(failures, await compareSnapshots(page, { moment, settings: left(), timeout: waits.timeout }));
    },
    // The journey's own assertions know each fault, so they only wait here, and never judge.
    onUnseen() {},
  }).catch((error: Error) => {
    for (const setting of left()) failures[setting] = `gesture: ${error.message}`;
  });
  return failures;
}
