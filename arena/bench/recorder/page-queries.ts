// How a journey reads the page, with no part of Witness.
import type { Locator } from 'playwright-core';

/** `see` does the retrying. */
const SHORT_TIMEOUT = { timeout: 1000 };

const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim();

export const textOf = async (element: Locator): Promise<string> => tidy(await element.innerText(SHORT_TIMEOUT));

export const textsOf = async (elements: Locator): Promise<string> =>
  (await elements.allInnerTexts()).map(tidy).join('|');

export const styleOf = (element: Locator, property: string): Promise<string> =>
  element.first().evaluate((found, name) => getComputedStyle(found).getPropertyValue(name), property, SHORT_TIMEOUT);

export const shows = (scope: Pick<Locator, 'getByText'>, text: string | RegExp): Promise<boolean> =>
  scope.getByText(text, { exact: true }).first().isVisible();
