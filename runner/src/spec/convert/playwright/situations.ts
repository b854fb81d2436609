// Writes touch, permissions and checks outside the document as Playwright Test code.
import type { Step } from '@witness/shared-schema';
import { args, js, textMatcher } from './literals.ts';
import { Refusal, type Translators } from './test-writer.ts';

export const situations = {
  tap(step, test) {
    if (step.hold) throw new Refusal("Playwright can't hold a touch.");
    return js`await ${test.first(step)}.tap(${args({ position: step.position, timeout: step.timeout })});`;
  },
  swipe() {
    throw new Refusal("Playwright can't swipe.");
  },
  allow({ permission, latitude, longitude }, test) {
    if (permission === 'geolocation') test.beforeGesture(js`await context.setGeolocation(${{ latitude, longitude }});`);
    test.beforeGesture(js`await context.grantPermissions([${permission}]);`);
    return [];
  },
  expect_clipboard(step, test) {
    test.prepare('clipboard', js`await context.grantPermissions(['clipboard-read', 'clipboard-write']);`);
    test.caveats.push('It reads the real clipboard, which tests that run side by side share. Chromium only.');
    const matcher = textMatcher({ ...step, exact: true });
    const read = js`() => ${test.page(step)}.evaluate(async () => (await navigator.clipboard.readText()).replace(/\\s+/g, ' ').trim())`;
    return js`await expect.poll(${args(read, { timeout: step.timeout })}).${matcher instanceof RegExp ? js`toMatch` : js`toBe`}(${matcher});`;
  },
  expect_notification() {
    throw new Refusal("Playwright can't see notifications.");
  },
  expect_invalid(step, test) {
    // The browser gives the focus to the first field that it refuses.
    return [
      js`await expect(${test.first(step)}).toHaveJSProperty('validity.valid', false);`,
      js`await expect(${test.first(step)}).toBeFocused();`,
    ];
  },
} satisfies Partial<Translators<Step['action']>>;
