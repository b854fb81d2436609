// Runs the GitHub Action's steps as GitHub's runner would.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parse } from 'yaml';
import { ROOT } from './command.ts';
import { tempFolder } from './folder.ts';

type Values = Record<string, string>;

export const ACTION_PATH = join(ROOT, '.github', 'actions', 'witness');
export const readYaml = (path: string) => parse(readFileSync(join(ROOT, path), 'utf8'));
export const ACTION = readYaml('.github/actions/witness/action.yml');
export const ARTIFACT_URL = 'http://127.0.0.1/team/app/actions/runs/1/artifacts/2';

/** Runs a step's script as GitHub's `shell: bash` does. */
export async function runScript(script: string, cwd: string, env: NodeJS.ProcessEnv) {
  const child = spawn('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', script], { cwd, env });
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { code, log: stdout + stderr };
}

function outputsIn(file: string): Values {
  const entries = readFileSync(file, 'utf8').matchAll(/^([\w-]+)(?:=(.*)|<<(.+)\n([^]*?)\n\3)$/gm);
  return Object.fromEntries([...entries].map(([, name, line, , block]) => [name, line ?? block]));
}

/** The lines of a log that the runner would obey. */
function commandsIn(log: string): string[] {
  const obeyed = log.replace(/^::stop-commands::(.+)\n[^]*?^::\1::$/gm, '');
  return obeyed.split('\n').filter((line) => /^\s*::|##\[/.test(line));
}

/** Runs the steps of action.yml with GitHub's environment files. The upload, which is GitHub's action, is only noted. */
export async function runAction(given: Values, { cwd, env = {} }: { cwd: string; env?: NodeJS.ProcessEnv }) {
  const temp = tempFolder({ summary: '', path: '', env: '' });
  const context: Values = { 'github.token': 'actions-token', 'strategy.job-index': '0' };
  const fill = (value: unknown): string =>
    String(value).replace(/\$\{\{ (\S+) \}\}/g, (_all, name) => context[name] ?? '');
  const filled = (values: object = {}): Values =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, fill(value)]));
  for (const [name, input] of Object.entries<{ default?: string }>(ACTION.inputs)) {
    context[`inputs.${name}`] = { 'install-browser': 'false', ...given }[name] ?? fill(input.default ?? '');
  }
  const job = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(GITHUB|AWS|RUNNER)_/.test(name))),
    CI: 'true',
    GITHUB_ACTION_PATH: ACTION_PATH,
    GITHUB_WORKSPACE: cwd,
    GITHUB_JOB: 'verify',
    GITHUB_OUTPUT: join(temp, 'output'),
    GITHUB_STEP_SUMMARY: join(temp, 'summary'),
    GITHUB_PATH: join(temp, 'path'),
    GITHUB_ENV: join(temp, 'env'),
    RUNNER_TEMP: temp,
    ...env,
  };
  let [code, log] = [0, ''];
  let uploaded: Values | undefined;
  for (const step of ACTION.runs.steps) {
    const needed = /(steps\.\S+) != ''/.exec(step.if ?? '')?.[1];
    const outlastsFailure = /always\(\)|!cancelled\(\)/.test(step.if ?? '');
    if ((code !== 0 && !outlastsFailure) || (needed && !context[needed])) continue;
    if (step.uses) {
      uploaded = filled(step.with);
      context[`steps.${step.id}.outputs.artifact-url`] = ARTIFACT_URL;
      continue;
    }
    writeFileSync(job.GITHUB_OUTPUT, '');
    const ran = await runScript(step.run, cwd, { ...job, ...filled(step.env) });
    [code, log] = [code || ran.code, log + ran.log];
    for (const [name, value] of Object.entries(outputsIn(job.GITHUB_OUTPUT))) {
      context[`steps.${step.id}.outputs.${name}`] = value;
    }
  }
  const read = (name: string): string => readFileSync(join(temp, name), 'utf8');
  const declared = Object.entries<{ value: string }>(ACTION.outputs).map(([name, { value }]) => [name, value]);
  const outputs = filled(Object.fromEntries(declared));
  const changesToJob = read('path') + read('env');
  return { code, log, commands: commandsIn(log), outputs, uploaded, summary: read('summary'), changesToJob };
}
