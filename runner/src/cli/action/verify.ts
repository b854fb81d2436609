// Runs Witness from the Action's inputs, and sets its outputs.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { RunResult } from '@witness/shared-schema';
import { RESULT_FILE, writeRunReport } from '../../report/html.ts';
import { checkFolder, inOutputFolder } from '../../support/output-folder.ts';
import { loadConfig } from '../../spec/config.ts';
import { failedRun } from '../../suite/results.ts';
import { DEFAULT_OUT } from '../../suite/run-options.ts';
import { builtPath } from '../../support/assets.ts';
import { messageOf } from '../../support/errors.ts';
import { writeAtomically } from '../../support/write-file.ts';
import { INTERRUPT_MESSAGE } from '../interruption.ts';
import { annotationsOf } from './annotations.ts';
import { copyOwnFiles, takesArtifacts } from './artifact.ts';
import { input, paths, pullRequestInput, splitWords, toggle } from './inputs.ts';
import { browsersFor, installBrowsers } from './install-browsers.ts';
import { annotate, setOutputs, withCommandsOff } from './workflow-commands.ts';

const FLAG_INPUTS = ['url', 'browser', 'start', 'reset', 'shard'];
const NO_UPLOAD =
  'On GitHub Enterprise Server, Witness uploads no artifact. Give the output "folder" to upload-artifact v3, or use "publish".';

async function prepare(out: string): Promise<string[]> {
  const [given, shards, config] = [paths('spec'), paths('merge'), loadConfig()];
  const specs = given.length + shards.length > 0 ? given : (config?.specs ?? []);
  if (specs.length > 0 === shards.length > 0) throw new Error('Give the input "spec", or else "merge".');
  // Checked now, so that a slip shows before the run and not after it.
  toggle('comment');
  pullRequestInput();
  const rest = [...splitWords(input('args') ?? ''), `--out=${out}`];
  if (shards.length > 0) return ['merge', ...shards.map((folder) => resolve(folder)), ...rest];
  if (toggle('install-browser'))
    await installBrowsers(
      await browsersFor(specs, input('browser') ?? config?.browsers?.join(), input('url') ?? config?.url),
    );
  const flags = FLAG_INPUTS.flatMap((name) => (input(name) ? `--${name}=${input(name)}` : []));
  return [
    'run',
    ...specs.map((spec) => `--spec=${spec}`),
    ...flags,
    ...(toggle('offline') ? ['--offline'] : []),
    ...rest,
  ];
}

/** Runs the command as a user would, and gives its result. Throws its error output if it wrote no report. */
async function runCommand(args: string[], signal: AbortSignal): Promise<RunResult> {
  const command = spawn(process.execPath, [builtPath('bin', 'witness.js'), ...args], {
    stdio: ['ignore', 'inherit', 'pipe', 'ipc'],
  });
  let run: RunResult | undefined;
  command.on('message', (result) => (run = result as RunResult));
  signal.addEventListener('abort', () => command.connected && command.send(INTERRUPT_MESSAGE));
  let errorOutput = '';
  command.stderr!.setEncoding('utf8').on('data', (chunk: string) => {
    errorOutput += chunk;
    // On one stream, so that none of it comes after commands are turned on again.
    process.stdout.write(chunk);
  });
  const [code] = await once(command, 'close');
  if (run?.report && (code === 0 || run.verdict !== 'PASS')) return run;
  const said = stripVTControlCharacters(errorOutput).replace(/^ERROR /, '');
  throw new Error(said.trim() || `Witness left no result, and ended with ${code ?? 'a signal'}.`);
}

async function resultOf(out: string, signal: AbortSignal): Promise<RunResult> {
  checkFolder(out, [RESULT_FILE]);
  try {
    const args = await prepare(out);
    return await withCommandsOff(() => runCommand(args, signal));
  } catch (error) {
    return inOutputFolder(out, [RESULT_FILE], (folder) => writeRunReport(failedRun(messageOf(error)), folder));
  }
}

/** Unique among the jobs of a matrix, and the same when a job is run again. */
function artifactName(out: string): string {
  const parts = ['witness', process.env.GITHUB_JOB, input('job-index'), basename(out)];
  return (input('artifact-name') ?? parts.filter(Boolean).join('-')).replace(/[":<>|*?\r\n\\/]/g, '-');
}

function outOfConfig(): string | undefined {
  try {
    return loadConfig()?.out;
  } catch {
    // `prepare` reads it again, and its error becomes the result.
    return undefined;
  }
}

/** Gives the folder to upload, or '' for none. Sharing is no part of the verdict, so its failure is a warning. */
function gather(run: RunResult, to: string): string {
  if (!run.report) return '';
  try {
    copyOwnFiles({ ...run, report: run.report }, to);
    return to;
  } catch (error) {
    annotate({ level: 'warning', title: 'Witness did not upload the report', message: messageOf(error) });
    return '';
  }
}

/** The action's main step: runs or merges, annotates, and sets the outputs, whatever goes wrong. */
export async function verify(signal: AbortSignal): Promise<RunResult> {
  const given = input('out') ?? DEFAULT_OUT;
  const out = resolve(given === DEFAULT_OUT ? (outOfConfig() ?? given) : given);
  const run = await resultOf(out, signal).catch((error: unknown) => failedRun(messageOf(error)));
  const cwd = process.cwd();
  for (const annotation of annotationsOf(run, { cwd, root: process.env.GITHUB_WORKSPACE ?? cwd })) annotate(annotation);

  const scratch = join(process.env.RUNNER_TEMP ?? tmpdir(), `witness-${randomUUID()}`);
  // For the step that shares it, also when the output folder could not be written.
  const kept = `${scratch}.json`;
  writeAtomically(kept, JSON.stringify(run));
  const folder = gather(run, scratch);
  const isUploaded = takesArtifacts(process.env.GITHUB_SERVER_URL);
  if (!isUploaded) console.log(NO_UPLOAD);
  const count = (verdict: string): number => run.specs.filter((spec) => spec.verdict === verdict).length;
  setOutputs({
    verdict: run.verdict,
    passed: run.passed,
    failed: count('FAIL'),
    errors: count('ERROR'),
    total: run.total,
    report: run.report ?? '',
    folder,
    upload: isUploaded ? folder : '',
    'artifact-name': artifactName(out),
    result: kept,
  });
  return run;
}
