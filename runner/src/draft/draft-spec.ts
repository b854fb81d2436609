// Has a language model draft a spec for a page.
import type { PageSettings } from '../spec/load-spec.ts';
import type { Known } from '@witness/shared-schema';
import { errorsSeenIn } from '../replay/inspect/seen-errors.ts';
import { hideInAddress, Variables } from '@witness/shared-schema/secrets';
import { maskOutsideReplay } from '../spec/known-secrets.ts';
import { SPEC_VERSION, type SpecInput, type StepInput } from '@witness/shared-schema';
import type { Page } from 'playwright-core';
import { type BrowserPool, createBrowserPool } from '../browser/pool.ts';
import { readPage } from '../replay/inspect/read-page.ts';
import { visit } from '../replay/inspect/visit.ts';
import { afterBase } from '../spec/address.ts';
import { normaliseUrl } from '../spec/target.ts';
import { clipped } from '../support/printable.ts';
import { selectorFaults } from './check-selectors.ts';
import { isErrorCheck, violationsIn } from './guard.ts';
import { createModelClient, type ModelClient, type ModelReply, type TokenUsage } from './model/client.ts';
import { draftingPrompt, repairPrompt } from './prompt.ts';
import { readReply } from './read-reply.ts';
import { correctionsFor } from './step-guide.ts';

const MOST_REPAIRS = 2;
const MOST_CONTROLS = 120;
const PROBLEMS_NAMED = 20;

export interface DraftOptions {
  /** What the app should do, in plain words. */
  requirements?: string;
  /** Default: `createModelClient()`, which reads the environment. */
  client?: ModelClient;
  /** Browsers that are already running. The caller closes them. */
  pool?: BrowserPool;
  cwd?: string;
  /** @internal How the page is opened to be read. */
  pageSettings?: PageSettings;
  signal?: AbortSignal;
  onProgress?(message: string): void;
}

export interface Draft {
  spec: SpecInput;
  /** The address that was asked for, and the one that it led to. A run stays on their origins. */
  homes: string[];
  /** How often the draft went back to the model. */
  repairs: number;
  usage: TokenUsage;
}

/** The base, and the step that opens the address from it. */
export function openingOf(address: string): { base: string; open: StepInput } {
  const url = new URL(address);
  const base = url.protocol === 'file:' ? new URL('.', url).href : url.origin;
  const path = afterBase(url.href, base);
  return { base, open: { action: 'goto', ...(path.startsWith('/') ? { path } : { url: url.href }) } };
}

/** The address as a spec may hold it, and the values of the variables that stand for its secrets. */
export function withoutSecrets(address: string): { url: string; secrets: Record<string, string> } {
  const variables = new Variables();
  return { url: hideInAddress(address, variables.name), secrets: variables.values };
}

/** A model that leaves `present` out of an error check means that there are none. Its steps may be anything. */
const tidy = (step: StepInput): StepInput =>
  step && isErrorCheck(step) ? { ...step, present: step.present ?? false } : step;

/** The spec in a reply, or why there is none. Nothing is run here, so no expectation is ever tried. */
async function review(reply: ModelReply, page: Page, url: string): Promise<SpecInput | string[]> {
  if (reply.isCutOff) return ['The reply was cut off before its end. Write fewer steps.'];
  if (reply.text.trim() === '') return ['The reply was empty.'];
  const written = readReply(reply.text);
  if (!written) return ['The reply is not a valid JSON object with "steps".'];
  const steps = (
    Array.isArray(written.steps) ? (written.steps as StepInput[]).map(tidy) : written.steps
  ) as StepInput[];
  const corrections = correctionsFor(steps);
  if (corrections.length > 0) return corrections;

  const { base, open } = openingOf(url);
  const violations = violationsIn(steps, url, base);
  const problems = violations.length > 0 ? violations : await selectorFaults(page, steps);
  if (problems.length > 0) return problems;
  const opening = steps[0]?.action === 'goto' ? [] : [open];
  return { version: SPEC_VERSION, title: written.title, base, settle: true, steps: [...opening, ...steps] };
}

async function converse(page: Page, url: string, client: ModelClient, options: DraftOptions): Promise<Draft> {
  const { signal, onProgress } = options;
  const homes = [url, page.url()];
  const hidden = withoutSecrets(url).url;
  const facts = await readPage(page, { most: MOST_CONTROLS });
  const messages = draftingPrompt(facts, options.requirements);
  const onRetry = (reason: string, ms: number): void => onProgress?.(`${reason} Trying again in ${ms / 1000} s.`);
  const usage = { input: 0, output: 0 };
  onProgress?.(`Asking ${client.model} at ${client.host} for a draft.`);
  for (let repairs = 0; ; repairs++) {
    const reply = await client.complete({ messages, signal, onRetry });
    usage.input += reply.usage.input;
    usage.output += reply.usage.output;
    const outcome = await review(reply, page, hidden);
    if (!Array.isArray(outcome)) return { spec: outcome, homes, repairs, usage };
    const problems = outcome.slice(0, PROBLEMS_NAMED).map((problem) => clipped(problem, 1000));
    if (repairs === MOST_REPAIRS) {
      const tries = `${client.model} gave no usable draft in ${repairs + 1} tries. Try again, or use another model.`;
      throw new Error([tries, ...problems].join('\n'));
    }
    onProgress?.(`Sending the draft back: ${problems[0]}`);
    // Some servers refuse a message without content.
    messages.push({ role: 'assistant', content: reply.text || '(nothing)' }, repairPrompt(problems));
  }
}

/** This is how an app learns that nobody is signed in. Any other error may be what the draft is to find, and nobody has seen it yet. */
const isSignInRefusal = (entry: Known): boolean => entry.kind === 'request' && /^40[13]$/.test(`${entry.status}`);

/** Reads the page in a browser and has a model draft a spec for it. The draft is validated, and neither run nor saved. */
export async function draftSpec(address: string, options: DraftOptions = {}): Promise<Draft> {
  const url = normaliseUrl(address);
  const client = options.client ?? createModelClient();
  const pool = options.pool ?? createBrowserPool();
  const { base, open } = openingOf(url);
  options.onProgress?.(`Reading ${maskOutsideReplay({ url })(url)}`);
  try {
    const use = (page: Page): Promise<Draft> => converse(page, url, client, options);
    const { value: draft, result } = await visit(
      { base, ...options.pageSettings, steps: [open] },
      { ...options, pool },
      use,
    );
    const known = errorsSeenIn(result).filter(isSignInRefusal);
    return known.length > 0 ? { ...draft, spec: { ...draft.spec, known } } : draft;
  } finally {
    if (!options.pool) await pool.close();
  }
}
