// Turns a version 1 spec into version 2 with the same meaning. All other code knows only version 2.
import { isPatternField } from '../text/fields.ts';
import { escapePattern } from '../pattern.ts';
import { escapeText, mapTexts } from '../text/substitute.ts';
import { isRecord } from './issue.ts';

type Fields = Record<string, unknown>;

/** In version 1 a brace was always itself. */
function migratePattern(pattern: string): string {
  if (!pattern.includes('{')) return pattern;
  return pattern.replace(/(?:\\[\\*]|[^*])+/g, (literal) => escapePattern(literal.replace(/\\([\\*])/g, '$1')));
}

const changedFields = (old: Fields, now: Fields): Fields =>
  Object.fromEntries(
    Object.entries(now).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(old[name])),
  );

/** The fields to set in a spec, and in each of its steps. Undefined if it is not of version 1. */
export function migrationOf(written: Fields): { settings: Fields; steps: Fields[] } | undefined {
  if ((written.version ?? 1) !== 1) return undefined;
  const ignore = mapTexts(written.ignore, migratePattern);
  const steps = (Array.isArray(written.steps) ? written.steps : []).map((step: unknown) => {
    if (!isRecord(step) || !JSON.stringify(step).includes('{', 1)) return {};
    return changedFields(
      step,
      mapTexts(step, (text, field) => (isPatternField(step.action, field) ? migratePattern(text) : escapeText(text))),
    );
  });
  const settings = {
    version: 2,
    settle: written.settle ?? false,
    strayDialogs: written.strayDialogs ?? 'dismiss',
    ignore,
  };
  return { settings: changedFields(written, settings), steps };
}

export function migrateSpec<Written extends object>(written: Written): Written {
  const { steps } = written as Fields;
  const migration = migrationOf(written as Fields);
  if (!migration) return written;
  const migrated = Array.isArray(steps) && {
    steps: steps.map((step: unknown, at) => (isRecord(step) ? { ...step, ...migration.steps[at] } : step)),
  };
  return { ...written, ...migration.settings, ...migrated };
}
