// Tells text that was meant for a program, or that only says "wait", from text for a person.
import type { SnapshotNode } from '../snapshot.ts';
import { ownTextOf } from '../snapshot-text.ts';

const MARKUP =
  /\{\{[^{}]{1,60}\}\}|[$%]\{[\w.]{1,60}\}|&(?:amp|lt|gt|quot|nbsp|apos|#\d{2,5}|#x[\da-f]{2,4});|<\/(?:a|b|p|span|div|strong|em)>|translation missing/i;
const TRANSLATION_KEY = /^[a-z][\w-]*(?:[.:][a-z][\w-]*)+$|^[a-z]+(?:_[a-z]+){2,}$|^[A-Z]+(?:_[A-Z]+){2,}$/i;
/** A file or a host has dots too. */
const FILE_OR_HOST =
  /\.(?:[a-z]{2}|com|org|net|dev|app|info|test|local|pdf|png|jpe?g|gif|svg|txt|csv|json|xml|html?|zip|docx?|xlsx?|ya?ml|css|tsx|jsx|php|log)$/i;
const LOADING_WORDS = /^(loading|please wait|fetching)\b.{0,30}$/i;
const LOADING_CLASS = /(?<![a-z])(spinner|skeleton|shimmer|loader|animate-spin|animate-pulse)(?![a-z])/i;

/** A template's placeholder, or markup that was escaped once too often. */
export const markupIn = (text: string): string | undefined => MARKUP.exec(text)?.[0];

export const isTranslationKey = (text: string): boolean => TRANSLATION_KEY.test(text) && !FILE_OR_HOST.test(text);

export function isLoadingSign(node: SnapshotNode): boolean {
  const { role, attributes } = node;
  return (
    attributes['aria-busy'] === 'true' ||
    (role === 'progressbar' && node.tag !== 'progress' && !('aria-valuenow' in attributes)) ||
    LOADING_CLASS.test(attributes.class ?? '') ||
    LOADING_WORDS.test(ownTextOf(node))
  );
}
