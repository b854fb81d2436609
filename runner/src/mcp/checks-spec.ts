// Builds a spec from the URL and steps of an MCP call.
import { type EnteredSecret, hideInAddress, mapStrings, Variables } from '@witness/shared-schema/secrets';
import type { SpecInput, StepInput } from '@witness/shared-schema';
import { correctionsFor } from '../draft/step-guide.ts';
import { normaliseUrl } from '../spec/target.ts';

/** These make sense on the blank page before a `goto`. */
const NEEDS_NO_PAGE = new Set(['viewport', 'wait']);

/** An agent's checks may use placeholders. They wait for the page to settle only when it asks for that. */
const SETTINGS = { version: 2, settle: false, strayDialogs: 'dismiss' } as const;

/** What a step's `path` is appended to: the folder of the address, unless the path already begins with that. */
function baseFor(url: URL, { path }: Pick<StepInput<'goto'>, 'path'>): string {
  const base = new URL(url);
  base.hash = '';
  base.pathname = url.pathname.replace(/[^/]*\.\w+$/, '');
  const folder = base.pathname.replace(/\/$/, '');
  if (url.protocol !== 'file:' && (path === undefined || `${path}/`.startsWith(`${folder}/`))) base.pathname = '/';
  return base.href;
}

/** The spec for an address and some steps, which begins by opening the address. Throws with the steps' corrections. */
export function specOfChecks(address: string, checks: unknown[]): SpecInput {
  const url = new URL(normaliseUrl(address));
  const corrections = checks.length > 0 ? correctionsFor(checks) : [];
  if (corrections.length > 0) throw new Error(corrections.join('\n'));
  const steps = checks as StepInput[];
  const first = steps.find(({ action }) => !NEEDS_NO_PAGE.has(action));
  if (first?.action === 'goto') return { ...SETTINGS, base: baseFor(url, first), steps };
  return { ...SETTINGS, base: baseFor(url, {}), steps: [{ action: 'goto', url: url.href }, ...steps] };
}

/** The spec as it may be written beside a report, and the values of the variables that stand in its addresses. */
export function withoutSecrets(spec: SpecInput): { spec: SpecInput; secrets: Record<string, string> } {
  const variables = new Variables();
  // The prefix keeps them apart from the user's own variables, which the steps may name.
  const name = (secret: EnteredSecret): string => variables.name({ ...secret, kind: `CALL_${secret.kind}` });
  const hide = (address: string): string => hideInAddress(address, name);
  const base = spec.base && hide(spec.base);
  const steps = spec.steps.map((step) => (step.action === 'goto' ? mapStrings(step, hide) : step));
  return { spec: { ...spec, base, steps }, secrets: variables.values };
}
