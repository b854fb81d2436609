// Keeps the secrets of a recording, and gives each its variable.
import { type StepInput } from '@witness/shared-schema';
import {
  accountIn,
  type EnteredSecret,
  hasSecretShape,
  hideInAddress,
  isCommonValue,
  type Mask,
  variableFor,
} from '@witness/shared-schema/secrets';
import { createMask, variablesOf } from '@witness/shared-schema/secrets';
import { browser } from 'wxt/browser';
import { enteredText, selectorChoices, selectorOf } from '../recording/edits.ts';
import type { Recording } from '../recording/model.ts';
import type { KeptSecrets } from '../recording/pair-api.ts';
import { maskFor } from '../recording/scrub.ts';
import { secretNamesOf } from '../recording/warnings.ts';

interface Keeping {
  recording: Recording;
  secrets: KeptSecrets;
}

/** Session storage outlives the worker, is never written to disk, and is closed to content scripts. */
const keyOf = (recordingId: string): string => `secrets:${recordingId}`;

export const loadSecrets = async (recordingId: string): Promise<KeptSecrets> =>
  ((await browser.storage.session.get(keyOf(recordingId)))[keyOf(recordingId)] as KeptSecrets | undefined) ?? {};

export const saveSecrets = (recordingId: string, secrets: KeptSecrets): Promise<void> =>
  browser.storage.session.set({ [keyOf(recordingId)]: secrets });

export const valuesOf = (secrets: KeptSecrets): string[] => Object.values(secrets).map(({ value }) => value);

export const maskOf = (secrets: KeptSecrets): Mask => maskFor(valuesOf(secrets));

/**
 * Keeps a secret and names its variable, anew at each key. After the browser has restarted, earlier values are unknown:
 * a password is then taken to be the one that its account had, and any other secret to be a new one.
 */
export function keepSecret({ recording, secrets }: Keeping, id: string, entered: EnteredSecret): string {
  const secret = { ...entered, account: entered.account ?? accountIn(recording.entries.map(({ step }) => step)) };
  const others = Object.entries(secrets).flatMap(([other, kept]) => (other === id ? [] : kept));
  const forgotten = secretNamesOf(recording)
    .filter((name) => secret.kind !== 'PASSWORD' && Object.values(secrets).every(({ variable }) => variable !== name))
    .map((variable) => ({ kind: '', value: '', variable }));
  secrets[id] = { ...secret, variable: variableFor(secret, [...others, ...forgotten]) };
  return secrets[id].variable;
}

/** The variable of the step in which this step's field was marked as secret. The page doesn't know of that. */
function markedAs({ recording, secrets }: Keeping, step: StepInput): string | undefined {
  const entries = recording.entries.filter(
    (entry) => !secrets[`found ${entry.id}`] && selectorChoices(entry).includes(selectorOf(step) ?? ''),
  );
  return entries.flatMap((entry) => variablesOf(entry.step))[0];
}

/** For text that the page took for plain: its field was marked in the panel, it holds a known secret, or it has the shape of one. */
function variableOfText(live: Keeping, gesture: number, step: StepInput, value: string): string | undefined {
  const kind = markedAs(live, step)?.replace('WITNESS_', '');
  if (kind) return keepSecret(live, `marked ${gesture}`, { kind, value, account: '' });
  const id = `found ${gesture}`;
  const holdsKnown = Object.entries(live.secrets).some(
    ([other, known]) => other !== id && !isCommonValue(known.value) && value.includes(known.value),
  );
  if (holdsKnown || hasSecretShape(value)) return keepSecret(live, id, { kind: 'SECRET', value });
  delete live.secrets[id];
  return undefined;
}

/** A gesture's step, with a variable in the place of a secret that it enters. */
export function withVariable(live: Keeping, gesture: number, step: StepInput): StepInput {
  if ('env' in step && step.env) return { ...step, env: live.secrets[step.env]?.variable ?? step.env };
  const value = enteredText(step);
  const env = value && variableOfText(live, gesture, step, value);
  return env ? ({ ...step, text: undefined, ...('html' in step && { html: undefined }), env } as StepInput) : step;
}

/** An address that the person opened, with variables in the place of its secrets. */
export function addressWithVariables(live: Keeping, address: string): string {
  const hidden = hideInAddress(address, (secret) =>
    keepSecret(live, `address ${Object.keys(live.secrets).length}`, secret),
  );
  const known = Object.values(live.secrets).filter(({ value }) => !isCommonValue(value));
  return createMask(known.map(({ variable, value }) => [variable, value]))(hidden);
}
