// Measures the wall time and peak memory of Node commands.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { basename } from 'node:path';
import { text } from 'node:stream/consumers';

export interface TimedCommand {
  args: string[];
  env?: Record<string, string>;
  exitCode?: number;
}

export interface Measurement {
  seconds: number;
  /** The peak resident memory of the Node process that was started, without its children. */
  megabytes: number;
}

const REPORT_MEMORY = `data:text/javascript,process.on('exit',()=>console.error('maxRSS',process.resourceUsage().maxRSS))`;

async function measure({ args, env, exitCode = 0 }: TimedCommand, cwd: string): Promise<Measurement> {
  const startedAt = performance.now();
  const child = spawn(process.execPath, ['--import', REPORT_MEMORY, ...args], { cwd, env: { ...process.env, ...env } });
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  const seconds = (performance.now() - startedAt) / 1000;
  if (code !== exitCode) throw new Error(`${args.join(' ')} exited with ${code}:\n${stdout}${stderr}`);
  return { seconds, megabytes: Number(/.*maxRSS (\d+)/s.exec(stderr)?.[1]) / 1024 };
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

/** Median time and highest memory of each. They take turns, so that load on the machine affects all equally. */
export async function measureInTurns<Name extends string>(
  commands: Record<Name, TimedCommand>,
  { cwd, rounds }: { cwd: string; rounds: number },
): Promise<Record<Name, Measurement>> {
  const samples = Object.keys(commands).map((name) => ({ name: name as Name, taken: [] as Measurement[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { name, taken } of samples) taken.push(await measure(commands[name], cwd));
  }
  const summary = (taken: Measurement[]): Measurement => ({
    seconds: median(taken.map((one) => one.seconds)),
    megabytes: Math.max(...taken.map((one) => one.megabytes)),
  });
  return Object.fromEntries(samples.map(({ name, taken }) => [name, summary(taken)])) as Record<Name, Measurement>;
}

/** Call it before measuring: the load is then not the benchmark's own. */
export function describeMachine(browser: string): string {
  const cores = `${availableParallelism()} cores (${cpus()[0]?.model}), load ${loadavg()[0]?.toFixed(1)} at the start`;
  return `${cores}; Node ${process.versions.node}; ${basename(browser)}`;
}
