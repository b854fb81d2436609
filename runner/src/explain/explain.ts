import type { Miss } from '../replay/failure.ts';
import type { StepRun } from '../replay/step-run.ts';
import { eventCauses } from './events.ts';

/** Why a step failed, a sentence each, as far as the browser can tell. */
export async function explainFailure(run: StepRun, miss: Miss): Promise<string[]> {
  return [...(miss.causes ?? []), ...eventCauses(run.session, miss.detail)];
}
