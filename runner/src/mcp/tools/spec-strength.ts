// The MCP tool for `strength`.
import * as z from 'zod';
import { measureStrength } from '../../refine/strength/measure-strength.ts';
import { fitting, ifAny } from '../size-limits.ts';
import { ACTS_ON_APP, defineTool, PAGE_ARGUMENTS } from '../tool.ts';

/** Many clients give a call one minute. */
const DEFAULT_BUDGET = 12;
const LISTED_BYTES = 4000;

export const specStrength = defineTool({
  name: 'spec_strength',
  description:
    'Break the app, one small thing at a time, and score how much a passing spec notices. Gives each miss a check; fix adds them.',
  input: {
    specPath: z.string(),
    url: z.string().optional(),
    fix: z.boolean().optional(),
    budget: z
      .number()
      .refine((count) => Number.isInteger(count) && count >= 1, 'Give a whole number of breaks, 1 or more')
      .optional(),
    allowWrites: z.boolean().optional().describe('Repeat its writes in every run'),
    offline: z.boolean().optional(),
    out: z.string().optional(),
    ...PAGE_ARGUMENTS,
  },
  output: { ok: 'boolean', score: ['number', 'null'], survivors: 'array' },
  annotations: ACTS_ON_APP,

  async run(
    { specPath, url, fix, budget = DEFAULT_BUDGET, allowWrites, offline, out },
    { cwd, pageSettings, reset, ignoreHttpsErrors, pool, signal, progress, folder },
  ) {
    const measured = await measureStrength(specPath, {
      cwd,
      pageSettings,
      pool,
      signal,
      url,
      fix,
      budget,
      reset,
      ignoreHttpsErrors,
      allowWrites,
      offline,
      out: folder(out),
      onStage: (stage) => progress(stage === 'fixing' ? 'Proving new checks' : 'Running the clean app'),
      onBreak: (_tried, done, chosen) => progress(`Tried ${done} of ${chosen} breaks`),
    });
    const { verdict, score, caught, total, error, report } = measured;
    if (measured.writes) {
      const next = 'Ask the user whether to pass allowWrites or offline, or to start this server with --reset COMMAND.';
      throw new Error(`Each run would repeat these writes: ${measured.writes.join(', ')}. ${next}`);
    }
    if (verdict === 'ERROR') throw new Error(error);
    const brief = measured.survivors.map(({ kind, detail, check, fixed }) => ({
      kind,
      detail,
      check: check?.step,
      afterStep: check?.after,
      fixed,
    }));
    const survivors = fitting(brief, LISTED_BYTES);
    const rest = {
      omitted: ifAny(brief.length - survivors.length),
      untried: ifAny(Math.max(measured.budget.found - budget, 0)),
      failed: ifAny(fitting(measured.failed, LISTED_BYTES)),
    };
    return {
      result: { ok: verdict === 'PASS', score, caught, total, survivors, ...rest, fix: measured.fix, error, report },
    };
  },
});
