// Gathers the evidence that the tests of claims run on. Run it when a claim asks the page something new.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkSpec } from '@witness/shared-schema';
import type { Evidence } from '@witness/shared-schema/claims';
import { digest, type Snapshot } from '@witness/shared-schema/evidence';
import { createBrowserPool } from '../src/browser/pool.ts';
import { EffectObserver } from '../src/replay/inspect/effect-observer.ts';
import { pageModule } from '../src/replay/page-agent.ts';
import { type ReplayHooks, replaySpec } from '../src/replay/replay-spec.ts';
import { PAGES } from './evidence/pages.ts';

const FOLDER = 'shared-schema/src/claims/fixtures';

/** A node a line. Of its styles and its layout, only those that differ from the root's are kept. */
function compact({ nodes, ...snapshot }: Snapshot): object {
  const root = nodes[snapshot.root!]!;
  const own = (all: Record<string, string>, usual: Record<string, string>): object =>
    Object.fromEntries(Object.entries(all).filter(([prop, value]) => usual[prop] !== value));
  const kept = Object.values(nodes).map((node) =>
    node === root ? node : { ...node, styles: own(node.styles, root.styles), layout: own(node.layout, root.layout) },
  );
  return { ...snapshot, nodes: kept };
}

const pool = createBrowserPool();
const cwd = mkdtempSync(join(tmpdir(), 'witness-evidence-'));
mkdirSync(FOLDER, { recursive: true });
const wanted = process.argv.slice(2);
for (const [name, { page, next = '', steps }] of Object.entries(PAGES)) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  for (const [file, body] of Object.entries({ index: page, next }))
    writeFileSync(join(cwd, `${file}.html`), `<!doctype html><html lang="en"><body>${body}`);
  const { spec } = checkSpec({ version: 2, serve: '.', timezone: 'UTC', steps: [{ action: 'goto' }, ...steps] });
  let observer: EffectObserver;
  let evidence: Evidence | undefined;
  const hooks: ReplayHooks = {
    onContext: async (context, { base }) => (observer = await EffectObserver.attach(context, base)),
    beforeStep: async (view) => observer.begin(view.step, await view.target()),
    async afterStep(view) {
      await view.settle();
      await observer.finish();
      evidence = await pageModule(view.page()!.mainFrame(), 'observer').evidence();
    },
  };
  const loaded = { name, file: join(cwd, name), sha256: '', spec: spec!, places: [], warnings: [], secrets: {} };
  const { error, failed } = await replaySpec(loaded, { pool, cwd, outDir: cwd, hooks });
  if (error ?? failed[0]) throw new Error(`${name}: ${error ?? failed[0]?.detail}`);
  const saved = { ...evidence, before: evidence!.before && compact(evidence!.before), after: compact(evidence!.after) };
  // The port is replaced below, and so it must be in the digest of the page that was left.
  const firstPageAt = (base: string): string => digest(`${base}/index.html`);
  const text = JSON.stringify(saved)
    .replaceAll(firstPageAt(evidence!.base), firstPageAt('http://localhost:3000'))
    .replace(/(?=\{"id":\d+,"(parent|parts)"|"answers":)/g, '\n');
  writeFileSync(join(FOLDER, `${name}.json`), `${text.replace(/127\.0\.0\.1:\d+/g, 'localhost:3000')}\n`);
}
await pool.close();
rmSync(cwd, { recursive: true });
