// Tries a selector that a model or an agent wrote.
import type { ElementHandle, Frame } from 'playwright-core';
import { firstLineOf } from '../../support/errors.ts';
import { clipped } from '../../support/printable.ts';
import { answered } from './visit.ts';

const UNPARSED = /while parsing|Unknown (engine|attribute)|not a valid|SyntaxError|Unexpected|Malformed|Unsupported/i;

export class UnparsedSelector extends Error {
  readonly reason: string;

  constructor(selector: string, reason: string) {
    super(`The selector ${JSON.stringify(clipped(selector))} can't be parsed: ${reason}`);
    this.reason = reason;
  }
}

/** What a selector that someone else wrote matches now. */
export async function matchesOf(frame: Frame, selector: string): Promise<ElementHandle[]> {
  try {
    return await answered(frame.locator(selector).elementHandles());
  } catch (error) {
    const reason = firstLineOf(error).replace(/\.$/, '');
    throw UNPARSED.test(reason) ? new UnparsedSelector(selector, reason) : error;
  }
}
