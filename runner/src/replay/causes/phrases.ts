// Formats the files, lines and rules that a cause refers to.
import { posix } from 'node:path';
import type { Phrase, RuleSource } from '@witness/extension/page';
import { afterBase, spellingsOf } from '../../spec/address.ts';
import { displayPath } from '../../support/paths.ts';
import { clipped } from '../../support/printable.ts';
import type { Session } from '../session.ts';

const LONGEST_PHRASE = 120;

/** A served file by its path from the working folder, where it can be opened; anything else by its URL's path. */
export function fileOf({ spec, setup }: Session, url: string): string {
  const path = afterBase(url.replace(/[?#].*/, ''), setup.base);
  if (!path.startsWith('/')) return path;
  const file = spellingsOf(path).at(-1)!.replace(/\/$/, '/index.html');
  return spec.serve === undefined ? file.slice(1) : posix.join(spec.serve, file);
}

export async function placeOf(session: Session, rule: RuleSource): Promise<string> {
  const finder = await session.sourceFinder();
  const written = await session.guard(finder.ofRule(rule));
  if (written) return `${written.file.name}:${written.line}`;
  // A line of what a dev server has made of a file is not a line of that file.
  if (rule.devFile) return displayPath(rule.devFile.replace(/\?.*/s, ''), session.setup.options.cwd);
  if (!rule.url) return 'in a sheet that a script made';
  const served = await session.guard(finder.servedRule(rule));
  if (served) return `${fileOf(session, served.url)}:${served.line}`;
  return rule.inline === undefined ? fileOf(session, rule.url) : 'in a <style> element';
}

/** Turns the page's references to rules, scripts and gestures into text. `askedAt` is when the page's clock was read. */
export async function formatPhrase(session: Session, phrase: Phrase, askedAt: number): Promise<string> {
  const short = (text: string): string => clipped(session.redact(text), LONGEST_PHRASE);
  if (typeof phrase === 'string') return phrase;
  if ('quote' in phrase) return `"${short(phrase.quote)}"`;
  if ('rule' in phrase) return `${short(phrase.rule.selectorText)} (${await placeOf(session, phrase.rule)})`;
  // A selector may quote a part of a secret, which redaction would not know.
  if ('selector' in phrase) return session.redact(phrase.text) === phrase.text ? phrase.selector : `<${phrase.tag}>`;
  const gesture = session.gestures.findLast(({ at }) => at <= askedAt - phrase.stepMsAgo);
  return gesture ? `Step ${gesture.number}` : 'A script';
}
