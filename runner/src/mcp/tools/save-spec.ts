// The MCP tool that saves the live page's journey as a spec, and stabilizes it.
import { join, resolve } from 'node:path';
import { formatSpec, type SpecInput } from '@witness/shared-schema';
import * as z from 'zod';
import { fileNameFor, settleSecrets, withNamedOrigins } from '../../record/in-project.ts';
import { WritesRefused } from '../../refine/hold-writes.ts';
import type { MaintainOptions } from '../../refine/spec-editor.ts';
import { DEFAULT_RUNS, stabilizeSpec } from '../../refine/stabilize/stabilize.ts';
import { DEFAULT_SPECS, specFolderOf } from '../../spec/config.ts';
import { writtenAt } from '../../spec/written-at.ts';
import { messageOf } from '../../support/errors.ts';
import { freePath, isTaken, reserveFile } from '../../support/new-file.ts';
import { displayPath, isInside } from '../../support/paths.ts';
import type { LivePage } from '../live/live-page.ts';
import { fitting, ifAny } from '../size-limits.ts';
import { ACTS_ON_APP, type Call, defineTool } from '../tool.ts';

const BYTES = { remaining: 700, warnings: 900 };

/** The file that each journey was saved to, which a second call only stabilizes. */
const saved = new WeakMap<LivePage, string>();

/** Refused before the page closes. No call replaces a spec, since that would let an agent weaken its checks. */
function reserve(path: string, cwd: string): (content: string) => string {
  const file = resolve(cwd, path);
  if (!isInside(cwd, file) || !/\.json$/i.test(file)) throw new Error(`"path" must name a .json file under ${cwd}.`);
  if (isTaken(file)) throw new Error(`${path} exists already. Give another "path", or ask the user to remove it.`);
  return reserveFile(path, { cwd, flag: '"path"' });
}

const describeWrites = (writes: string[]): string =>
  `It was saved, and not replayed, since that would repeat ${writes.join(', ')}. If the data may be changed, call save_spec again with allowWrites. Otherwise ask the user for a "reset" command in witness.config.json.`;

/** What keeps the spec from being stable. */
async function stabilize(
  file: string,
  live: LivePage,
  how: Pick<MaintainOptions, 'allowWrites' | 'url'>,
  call: Call,
): Promise<string[]> {
  const { cwd, reset, ignoreHttpsErrors, signal, progress: onProgress } = call;
  const options = { ...how, cwd, reset, ignoreHttpsErrors, signal, onProgress };
  // A replay would meet the journey's own data, and might fail for that before it came to a write.
  if (live.writes.size > 0 && !reset && !how.allowWrites) return [describeWrites([...live.writes])];
  try {
    return (await stabilizeSpec(file, { ...options, env: { ...process.env, ...live.secrets } })).remaining;
  } catch (error) {
    return [error instanceof WritesRefused ? describeWrites(error.writes) : messageOf(error)];
  }
}

export const saveSpec = defineTool({
  name: 'save_spec',
  description:
    'Close the live page, save its journey as a spec with checks written for you, and replay it until it is stable. Save only a journey that worked.',
  input: {
    title: z.string().optional(),
    path: z.string().optional(),
    allowWrites: z.boolean().optional().describe('Repeat its writes in each replay'),
  },
  output: { ok: 'boolean', spec: 'string' },
  annotations: ACTS_ON_APP,
  live: 'uses',

  async run({ title, path, allowWrites }, call) {
    const { cwd, config, journeys } = call;
    const live = journeys.latest;
    if (!live) throw new Error('There is no journey to save. Call open_page, and then act.');
    const earlier = [saved.get(live)].find((each) => !path || each === resolve(cwd, path));
    const reserved = path && !earlier ? reserve(path, cwd) : undefined;
    const { spec: text, gestures, secrets, errors } = await live.stop();
    const recorded = JSON.parse(withNamedOrigins(text, config?.origins)) as SpecInput;
    // No action resizes the page, but an audit's picture of what is off screen does for a moment.
    const steps = recorded.steps.filter(({ action }) => action !== 'viewport');
    const spec = { ...recorded, title: title ?? recorded.title, steps };
    const usual = join(config ? specFolderOf(config, cwd) : DEFAULT_SPECS, fileNameFor(JSON.stringify(spec)));
    const planned = path ? resolve(cwd, path) : freePath(resolve(cwd, usual));
    const file = earlier ?? (reserved ?? reserve(planned, cwd))(formatSpec(writtenAt(planned, spec, cwd)));
    saved.set(live, file);

    const notes = settleSecrets(secrets, live.secrets, config, cwd);
    const remaining = await stabilize(file, live, { allowWrites, url: spec.setup && spec.base }, call);
    const warnings = gestures.flatMap(({ wording, warnings: own }) => own.map((warning) => `${wording}: ${warning}`));
    return {
      result: {
        ok: remaining.length === 0,
        spec: displayPath(file, cwd),
        gestures: gestures.length,
        checks: gestures.reduce((sum, { checks }) => sum + checks, 0),
        views: Object.keys(spec.views ?? {}).length,
        replaysPassed: remaining.length === 0 ? DEFAULT_RUNS : undefined,
        notStable: ifAny(fitting(remaining, BYTES.remaining)),
        warnings: ifAny(fitting([...errors, ...notes, ...warnings], BYTES.warnings)),
      },
    };
  },
});
