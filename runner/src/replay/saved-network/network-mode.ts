// What `--save-network` and `--offline` add to a replay. Loaded only when one of them is given.
import { kindOf, type SpecResult, type Step } from '@witness/shared-schema';
import { maskForSpec } from '../../spec/known-secrets.ts';
import type { LoadedSpec } from '../../spec/loaded-spec.ts';
import { NoVerdict } from '../../support/errors.ts';
import { displayPath } from '../../support/paths.ts';
import type { ReplayOptions } from '../options.ts';
import type { Session } from '../session.ts';
import { NetworkCapture } from './capture.ts';
import { harFileOf, readHar, refuseForeignHar } from './har-file.ts';
import type { SavedNetwork } from './har.ts';
import { OfflineNetwork } from './offline.ts';
import { saveNetwork } from './save.ts';

export interface NetworkMode {
  /** For an offline run: what the saved run's clock, time zone and unique values were. */
  saved?: Pick<SavedNetwork, 'savedAt' | 'timezone' | 'seed'>;
  /** Before the agent's init script is added. */
  attach(session: Session): Promise<void>;
  /** Gives the reason if the step is to be skipped. */
  beforeStep(step: Step): Promise<string | undefined>;
  /** After the last step and the closing settle. */
  afterSteps?(): void;
  afterPass?(): Promise<void>;
  summary(): SpecResult['network'];
}

const asksServer = (step: Step): boolean => step.kept === true || step.action === 'expect_json';

function offlineMode({ file, spec }: LoadedSpec, cwd: string): NetworkMode {
  const checks = spec.steps.filter((step) => kindOf(step) === 'check');
  if (checks.length > 0 && checks.every(asksServer))
    throw new NoVerdict('Every check of this spec asks the server, so an offline run would check nothing.');
  const saved = readHar(harFileOf(file), cwd);
  let network: OfflineNetwork | undefined;
  return {
    saved,
    attach: (session) => (network = new OfflineNetwork(session, saved, displayPath(harFileOf(file), cwd))).attach(),
    async beforeStep(step) {
      await network?.ready();
      return asksServer(step) ? 'Skipped offline: only the live server can tell what it has stored.' : undefined;
    },
    afterSteps: () => network?.finish(),
    summary: () => ({
      offline: true,
      answeredEmpty: network?.answeredEmpty.size ? [...network.answeredEmpty] : undefined,
    }),
  };
}

function savingMode(loaded: LoadedSpec, cwd: string): NetworkMode {
  refuseForeignHar(harFileOf(loaded.file), cwd);
  let [session, capture, name]: [Session?, NetworkCapture?, string?] = [];
  return {
    async attach(opened) {
      session = opened;
      capture = new NetworkCapture(opened.setup.context, opened.setup.base);
    },
    async beforeStep(step) {
      capture!.ignoresNewTabs = step.kept === true;
      await Promise.all(session!.tabs.open.map((page) => capture!.ready(page)));
      return undefined;
    },
    async afterPass() {
      const { spec, setup, variables } = session!;
      await capture!.finish();
      const saved = saveNetwork(capture!, {
        specFile: loaded.file,
        cwd,
        maskWith: (more) => maskForSpec(loaded, cwd, more),
        isStatic: spec.serve !== undefined,
        base: setup.base,
        timezone: spec.timezone,
        seed: variables.seed,
      });
      name = saved.name;
      if (saved.warning) session!.warn(saved.warning);
    },
    summary: () => (name === undefined ? undefined : { saved: name }),
  };
}

/** Throws, before any browser opens, if the spec's file can't be read or replaced. */
export function networkModeOf(loaded: LoadedSpec, options: ReplayOptions, browser: string): NetworkMode {
  if (options.offline && options.saveNetwork) throw new NoVerdict('Give either --save-network or --offline.');
  if (options.offline) return offlineMode(loaded, options.cwd);
  if (browser !== 'chromium') throw new NoVerdict('Only Chromium can save the network. Add --browser chromium.');
  return savingMode(loaded, options.cwd);
}
