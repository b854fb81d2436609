// `record --save-network`: captures the data requests of a recording, and saves them beside its spec.
import { NetworkCapture } from '../replay/saved-network/capture.ts';
import { harFileOf, refuseForeignHar } from '../replay/saved-network/har-file.ts';
import { saveNetwork } from '../replay/saved-network/save.ts';
import { maskOutsideReplay } from '../spec/known-secrets.ts';
import type { RecordOptions } from './recorder.ts';

interface RecordedNetwork extends Pick<RecordOptions, 'onPage' | 'onStop'> {
  /** `secrets` are those that the person typed, by variable. */
  save(specFile: string, secrets: Record<string, string>): ReturnType<typeof saveNetwork>;
}

/** Throws at once if the file beside `plannedSpec` is not Witness's to replace. */
export function recordedNetwork(url: string, plannedSpec: string, cwd: string): RecordedNetwork {
  refuseForeignHar(harFileOf(plannedSpec), cwd);
  const base = new URL(url).origin;
  let capture: NetworkCapture;
  return {
    onPage: (page) => (capture = new NetworkCapture(page.context(), base)).ready(page),
    onStop: () => capture.finish(),
    save: (specFile, secrets) =>
      saveNetwork(capture, {
        specFile,
        cwd,
        base,
        maskWith: (more) => maskOutsideReplay({ cwd, url }, [...Object.entries(secrets), ...more]),
      }),
  };
}
