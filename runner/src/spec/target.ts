// Points a spec at an app's address, as `--url` does.
import type { Spec, Step } from '@witness/shared-schema';

const isWebUrl = (text: string): boolean => /^https?:\/\//i.test(text) && URL.canParse(text);

/** An app's address as a person gives it: `localhost:3000` means `http://localhost:3000`. */
export function normaliseUrl(written: string): string {
  const text = written.trim();
  const url = /^(localhost|[\d.]+|\[[\da-f:]+\]|[\w.-]+(?=:\d))(:\d+)?([/?#]|$)/i.test(text) ? `http://${text}` : text;
  if (isWebUrl(url) || (url.startsWith('file://') && URL.canParse(url))) return url;
  throw new Error(`${JSON.stringify(written)} is not a URL. Write it in full, such as http://localhost:3000.`);
}

export const firstGoto = (spec: Spec): Step<'goto'> | undefined => spec.steps.find((step) => step.action === 'goto');

/** The spec's `base`, or else the origin of its first goto. A served folder has none until it is served. */
export function baseOf(spec: Spec): string | undefined {
  if (spec.serve) return undefined;
  const url = firstGoto(spec)?.url;
  return spec.base?.trim() ?? (url && isWebUrl(url) ? new URL(url).origin : undefined);
}

const withoutEndSlash = (url: string): string => url.replace(/\/+$/, '');
/** Case of the host and a default port make no difference. */
const canonical = (url: string): string => (isWebUrl(url) ? new URL(url).href : url);

/** Moves the absolute URLs that lie under one base to another. */
export function moveSteps(steps: Step[], from: string, to: string): Step[] {
  const prefix = withoutEndSlash(canonical(from));
  const move = (url: string): string => {
    const under = [url, canonical(url)].find((form) => form.startsWith(prefix));
    const rest = under?.slice(prefix.length);
    return rest !== undefined && /^([/?#]|$)/.test(rest) ? withoutEndSlash(to) + rest : url;
  };
  return steps.map((step) => {
    if (step.action === 'expect_navigation') return { ...step, to: move(step.to) };
    if (step.action === 'expect_url_contains') return { ...step, text: move(String(step.text)) };
    return 'url' in step && step.url !== undefined ? { ...step, url: move(step.url) } : step;
  });
}

/** Leaves the spec with `serve` or `base`, never both. A `url` replaces either. */
export function retargetSpec(spec: Spec, url?: string): Spec {
  const base = baseOf(spec);
  if (url === undefined) return { ...spec, base };
  return { ...spec, serve: undefined, base: url, steps: base ? moveSteps(spec.steps, base, url) : spec.steps };
}
