// The entry point of `probe`, which finds broken controls without a spec.
import { writtenAt } from '../spec/written-at.ts';
import { loadSetUp, type PageSettings } from '../spec/load-spec.ts';
import { type Mask, maskAll } from '@witness/shared-schema/secrets';
import { maskOutsideReplay } from '../spec/known-secrets.ts';
import { resolve } from 'node:path';
import { formatSpec, type Verdict } from '@witness/shared-schema';
import { type BrowserPool, createBrowserPool } from '../browser/pool.ts';
import { normaliseUrl } from '../spec/target.ts';
import { checkRange, DEFAULT_OUT } from '../suite/run-options.ts';
import { messageOf } from '../support/errors.ts';
import { reserveFile } from '../support/new-file.ts';
import { inOutputFolder } from '../support/output-folder.ts';
import { explore, type ProbeProgress } from './explore.ts';
import { loadFirstTime } from './first-load.ts';
import { OpenPages } from './open-pages.ts';
import type { ProbeSetup } from './probe-setup.ts';
import { notesOn, type ProbeFinding, writeProbeReport } from './report.ts';
import { specOfWhatWorked, specWithoutSecrets } from './save.ts';

const PROBE_VERSION = 1;
export const DEFAULT_LIMITS = { maxControls: 60, maxTime: 120_000 };
const MOST = { maxControls: 1000, maxTime: 3_600_000 };

/** With `setup` or `storageState`, the probe is signed in. */
export interface ProbeOptions extends PageSettings {
  /** Where the report goes. Default: `witness-out`. */
  out?: string;
  /** A file to which what worked is written as a spec. */
  save?: string;
  /** Replace that file if it exists. */
  force?: boolean;
  /** Send requests other than GET too, and try the controls that say that they delete or sign out. */
  allowWrites?: boolean;
  /** A shell command that resets the app's data before each load of the page. */
  reset?: string;
  /** Accept any certificate, as is done anyway for an app on loopback. */
  ignoreHttpsErrors?: boolean;
  maxControls?: number;
  /** How long controls are tried, in ms. */
  maxTime?: number;
  /** Patterns for known exceptions and requests, as in a spec. */
  ignore?: string[];
  cwd?: string;
  headed?: boolean;
  browserPath?: string;
  /** Browsers that are already running. The caller closes them. */
  pool?: BrowserPool;
  signal?: AbortSignal;
  onProgress?(progress: ProbeProgress): void;
}

export interface ProbeResult {
  version: typeof PROBE_VERSION;
  /** FAIL when there is a finding. */
  verdict: Verdict;
  findings: ProbeFinding[];
  /** These two count controls. */
  tried: number;
  untried: number;
  /** The requests that were not sent, such as `POST http://localhost:3000/orders`. */
  heldBack: string[];
  /** What the probe left out, a sentence each. */
  notes: string[];
  /** The address of the page that was probed, after any redirects. */
  finalUrl?: string;
  report: string | null;
  /** The path of the spec that `save` asked for, if anything worked. */
  saved?: string;
  error?: string;
}

async function probe(setup: ProbeSetup, options: ProbeOptions, out: string, mask: Mask): Promise<ProbeResult> {
  const { maxControls = DEFAULT_LIMITS.maxControls, maxTime = DEFAULT_LIMITS.maxTime } = options;
  const onProgress = (progress: ProbeProgress): void => options.onProgress?.(maskAll(progress, mask));
  checkRange('max-controls', maxControls, 1, MOST.maxControls);
  checkRange('max-time', maxTime, 1, MOST.maxTime);
  const startedAt = performance.now();
  const save = options.save && reserveFile(options.save, { ...options, flag: '--save' });
  const timeUp = AbortSignal.timeout(maxTime);
  onProgress({ done: 0, total: 0, trying: `Open ${setup.url}` });
  const pages = new OpenPages(setup);
  const { firstLoad, exploration } = await loadFirstTime(setup, pages, maxControls)
    .then(async (first) => ({
      firstLoad: first,
      exploration: await explore(setup, pages, first, { maxControls, timeUp, onProgress }),
    }))
    .finally(() => pages.close());
  const { outcomes, untried, held: heldBack } = exploration;
  const tried = outcomes.filter(({ state }) => state !== 'skipped').length;
  const notes = notesOn(exploration, { isTimeUp: timeUp.aborted });
  const ms = Math.round(performance.now() - startedAt);
  const { findings, report } = await writeProbeReport(exploration, { firstLoad, notes, ms, cwd: setup.cwd }, out, mask);
  // A control that Witness failed to try may be broken, so there can be no PASS.
  const [error] = outcomes.flatMap(({ trial }) => trial.error ?? []);
  if (findings.length === 0 && error) throw new Error(error);
  if (findings.length === 0 && tried === 0 && untried > 0) {
    throw new Error(`The time was up before any control was tried. Allow more than ${maxTime} ms with --max-time.`);
  }

  const failure = outcomes.find(({ trial }) => trial.error)?.trial.error;
  if (findings.length === 0 && tried === 0 && failure) throw new Error(`No control could be tried. ${failure}`);
  let saved: string | undefined;
  if (save) {
    onProgress({ done: tried, total: tried, trying: 'Replay what worked' });
    const spec = await specOfWhatWorked(setup, mask(`What works on ${firstLoad.title || setup.url}`), outcomes);
    if (spec) saved = save(formatSpec(specWithoutSecrets(writtenAt(options.save!, spec, setup.cwd), mask)));
    else notes.push('No spec was saved: no control has an effect that holds in a replay.');
  }
  const verdict = findings.length > 0 ? 'FAIL' : 'PASS';
  return {
    version: PROBE_VERSION,
    verdict,
    findings,
    tried,
    untried: untried + exploration.destructive.length,
    heldBack,
    finalUrl: firstLoad.url,
    notes,
    report,
    saved,
  };
}

/** Tries each control of a page, and reports what a person would call broken. It doesn't throw: the verdict is ERROR. */
export async function probeUrl(address: string, options: ProbeOptions = {}): Promise<ProbeResult> {
  const { cwd, signal, reset, ignoreHttpsErrors, allowWrites, ignore = [], headed, browserPath } = options;
  const { storageState, device, viewport } = options;
  const pool = options.pool ?? createBrowserPool({ headed, browserPath });
  const mask = maskOutsideReplay({ cwd, storageState, url: address });
  try {
    const url = normaliseUrl(address);
    const setup = {
      url,
      settings: { setup: options.setup, storageState, device, viewport },
      setUp: options.setup ? loadSetUp(options.setup, { cwd, url }) : undefined,
      reported: [],
      pool,
      cwd,
      signal,
      reset,
      ignoreHttpsErrors,
      allowWrites,
      ignore,
    };
    const wanted = resolve(cwd ?? '.', options.out ?? DEFAULT_OUT);
    return maskAll(await inOutputFolder(wanted, [], (out) => probe(setup, options, out, mask)), mask);
  } catch (thrown) {
    const error = signal?.aborted ? 'The probe was interrupted.' : mask(messageOf(thrown));
    const nothing = { findings: [], tried: 0, untried: 0, heldBack: [], notes: [], report: null };
    return { version: PROBE_VERSION, verdict: 'ERROR', ...nothing, error };
  } finally {
    if (!options.pool) await pool.close();
  }
}
