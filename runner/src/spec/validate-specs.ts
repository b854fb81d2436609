// Validates spec files without a browser.
import { type Notice, RESULT_VERSION } from '@witness/shared-schema';
import { type LoadOptions, loadSpecs } from './load-spec.ts';

export interface SpecValidation {
  name: string;
  valid: boolean;
  errors: Notice[];
  warnings: Notice[];
}

export interface Validation {
  version: typeof RESULT_VERSION;
  verdict: 'PASS' | 'ERROR';
  /** These two count specs. */
  passed: number;
  total: number;
  specs: SpecValidation[];
}

/**
 * Checks specs without a browser. What only a run needs (the served folder, a secret, an address) is a warning here,
 * since specs are often checked before the app is built. With `strict`, a warning makes a spec invalid.
 */
export async function validateSpecs(
  patterns: string | string[],
  options: LoadOptions & { strict?: boolean } = {},
): Promise<Validation> {
  const specs = (await loadSpecs([patterns].flat(), options)).map(({ name, errors, unmet, warnings: own }) => {
    const warnings = [...own, ...unmet];
    return { name, valid: errors.length === 0 && !(options.strict && warnings.length > 0), errors, warnings };
  });
  const passed = specs.filter((spec) => spec.valid).length;
  const verdict = passed > 0 && passed === specs.length ? 'PASS' : 'ERROR';
  return { version: RESULT_VERSION, verdict, passed, total: specs.length, specs };
}
