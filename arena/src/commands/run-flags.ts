// Parses and validates the flags of the `run` command.
import { parseArgs } from 'node:util';
import type { AgentInfo, ArenaRecord } from '../records/record.ts';
import { RESULTS_FOLDER } from '../records/store.ts';
import { loadTasks, type Task } from '../tasks.ts';
import { wholeNumber } from './command.ts';

const MAX_REPEATS = 1000;
const DEFAULT_TIME_LIMIT_S = 900;
const MAX_TIME_LIMIT_S = 86_400;
const MAX_NAME_LENGTH = 80;

export interface RunFlags extends Pick<AgentInfo, 'model' | 'mode' | 'command'>, Pick<ArenaRecord, 'price'> {
  label?: string;
  submitter: string;
  tasks: Task[];
  repeat: number;
  timeLimitMs: number;
  results: string;
}

/** The mode follows the last slash, as a model's name may have slashes of its own. */
function parseAgent(written = ''): Pick<AgentInfo, 'model' | 'mode'> {
  const [, model, mode] = /^(.+)\/(single|selfcheck)$/.exec(written) ?? [];
  if (model) return { model, mode: mode as AgentInfo['mode'] };
  throw new Error('Give --agent MODEL/single or --agent MODEL/selfcheck, such as --agent vendor/model/single.');
}

function parsePrice(written: string): ArenaRecord['price'] {
  const [, input, output] = /^(\d*\.?\d+),\s*(\d*\.?\d+)$/.exec(written) ?? [];
  if (input) return { input: Number(input), output: Number(output) };
  throw new Error('--price must be the dollars for a million input and output tokens, such as 0.15,0.60.');
}

function parseName(flag: string, written = ''): string {
  const name = written.trim();
  if (name && name.length <= MAX_NAME_LENGTH && !/\p{C}/u.test(name)) return name;
  throw new Error(`Give --${flag} a name for the board, of 1 to ${MAX_NAME_LENGTH} printable characters.`);
}

const programOf = (command: string): string | undefined =>
  command
    .split(/\s+/)
    .find((word) => word && !word.includes('='))
    ?.replace(/.*[\\/]|["']/g, '');

export function parseRunFlags(args: string[]): RunFlags {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({
    args,
    options: {
      agent: text,
      command: text,
      task: text,
      repeat: { ...text, default: '1' },
      submitter: text,
      'model-label': text,
      price: text,
      'time-limit': { ...text, default: String(DEFAULT_TIME_LIMIT_S) },
      results: { ...text, default: RESULTS_FOLDER },
    },
  });
  const { command, price, results, 'model-label': label } = values;
  if (command?.trim() === '') throw new Error("--command is empty. Give the agent's command line.");
  const program = command && programOf(command);
  return {
    ...parseAgent(values.agent ?? (program && `${program}/single`)),
    command,
    label: label === undefined ? undefined : parseName('model-label', label),
    submitter: parseName('submitter', values.submitter),
    tasks: loadTasks(values.task),
    repeat: wholeNumber('repeat', values.repeat, MAX_REPEATS),
    price: price === undefined ? undefined : parsePrice(price),
    timeLimitMs: wholeNumber('time-limit', values['time-limit'], MAX_TIME_LIMIT_S) * 1000,
    results,
  };
}
