// Tells as whom a step is made, and gathers what the views of each role show across the suite.
import { resolve } from 'node:path';
import { LIMITS, signsOut, type Spec } from '@witness/shared-schema';
import { accountIn, namesInSelector } from '@witness/shared-schema/secrets';
import { type RoleViews, roleViewsOf } from '@witness/shared-schema/views';
import { loadConfig } from './config.ts';
import { expandSpec } from './expand-spec.ts';
import { findSpecs } from './find-specs.ts';

export interface Roles {
  views: Map<string, RoleViews>;
  /** Before each step, and after the last: the account that is signed in, or else the file that the sign-in came from. */
  rolesIn(spec: Spec): (string | undefined)[];
}

/** Reads the config's specs too, so that a verdict doesn't depend on which others run. One that is invalid has no say. */
export async function readRoles(patterns: string[], cwd: string, origins?: Record<string, string>): Promise<Roles> {
  const config = loadConfig(cwd);
  const specs = new Map<string, Spec | undefined>();
  function specAt(path: string): Spec | undefined {
    const file = resolve(cwd, path);
    if (!specs.has(file)) specs.set(file, expandSpec(file, cwd, { ...config?.origins, ...origins }).spec);
    return specs.get(file);
  }

  function rolesIn({ setup, storageState, steps }: Spec, depth = 0): (string | undefined)[] {
    function roleOf(setUp: string): string {
      const spec = depth < LIMITS.includeDepth ? specAt(setUp) : undefined;
      return (spec && rolesIn(spec, depth + 1).at(-1)) ?? setUp;
    }
    let role = setup ? roleOf(setup) : storageState;
    const after = steps.map((step, index) => {
      if (step.action === 'switch_role') role = roleOf(step.setup);
      else if (signsOut(step)) role = undefined;
      else if ('env' in step && step.env?.startsWith('WITNESS_PASSWORD'))
        role ??= accountIn(steps.slice(0, index))?.toLowerCase();
      return role;
    });
    return [setup ? roleOf(setup) : storageState, ...after];
  }

  for (const found of await findSpecs([...patterns, ...(config?.specs ?? [])], { cwd }))
    if ('file' in found) specAt(found.file);
  const outlines = new Map<string, string[][]>();
  const named = new Map<string, string[]>();
  // The loop also reaches the set-ups that it adds.
  for (const spec of specs.values()) {
    if (!spec) continue;
    const roles = rolesIn(spec);
    for (const [index, step] of spec.steps.entries()) {
      const role = roles[index];
      if (role === undefined) continue;
      if (step.action === 'expect_view' && step.outline)
        outlines.set(role, [...(outlines.get(role) ?? []), step.outline]);
      if ('selector' in step && step.selector)
        named.set(role, [...(named.get(role) ?? []), ...namesInSelector(step.selector)]);
    }
  }
  const views = new Map([...outlines].map(([role, own]) => [role, roleViewsOf(own, named.get(role))]));
  return { views, rolesIn };
}
