// The table of subcommands.
import type { Command } from './command.ts';

export interface CommandEntry {
  /** In yargs's notation: the name, then `<required>` and `[optional]` arguments. */
  usage: string;
  summary: string;
  load(): Promise<{ default: Command }>;
}

const entry = (usage: string, summary: string, load: CommandEntry['load']): CommandEntry => ({ usage, summary, load });

export const RUN = entry('run [specs..]', 'Replay specs and give a verdict', () => import('./commands/run.ts'));

/** By their headings in the help. Each command is loaded only when it is asked for, so that none slows another's start. */
export const COMMAND_GROUPS: Record<string, CommandEntry[]> = {
  'Main commands': [
    entry('record [url]', 'Use an app in Chromium, and get its spec', () => import('./commands/record.ts')),
    entry('stabilize [specs..]', 'Make recorded specs hold in every run', () => import('./commands/stabilize.ts')),
    RUN,
    entry(
      'update [specs..]',
      'Accept an intended change, or adopt pictures as baselines',
      () => import('./commands/update.ts'),
    ),
  ],
  'Set up': [
    entry(
      'install [browsers..]',
      'Download the browser that Witness was made for',
      () => import('./commands/install.ts'),
    ),
    entry('init [dir]', 'Write a starter, or with --project set up this app', () => import('./commands/init.ts')),
    entry('extension', 'Install the recorder, or pair its side panel', () => import('./commands/extension.ts')),
    entry('mcp', 'Serve coding agents over the Model Context Protocol', () => import('./commands/mcp.ts')),
  ],
  'Improve specs': [
    entry('validate [specs..]', 'Check specs without a browser', () => import('./commands/validate.ts')),
    entry('enrich [spec]', "Write in the checks from each gesture's effects", () => import('./commands/enrich.ts')),
    entry(
      'strength [spec]',
      'Break the app on purpose, and see what a spec misses',
      () => import('./commands/strength.ts'),
    ),
  ],
  'Start without a recording': [
    entry('probe [url]', 'Find what is broken on a page, with no spec', () => import('./commands/probe.ts')),
    entry('gen', 'Have a model draft a spec for a page', () => import('./commands/gen.ts')),
  ],
  'Share results': [
    entry('merge [folders..]', 'Make one verdict and one report of shards', () => import('./commands/merge.ts')),
    entry('publish [dir]', 'Upload a report to an S3 store, and print its link', () => import('./commands/publish.ts')),
    entry('comment [dir]', "Keep a pull request's comment up to date", () => import('./commands/comment.ts')),
    entry('badge [dir]', 'Draw a result as an SVG badge', () => import('./commands/badge.ts')),
  ],
  Convert: [
    entry('export [spec]', 'Write a spec as a Playwright Test file', () => import('./commands/export.ts')),
    entry('import <flow>', 'Make a spec from a Chrome DevTools Recorder flow', () => import('./commands/import.ts')),
  ],
};

export const COMMANDS = Object.values(COMMAND_GROUPS).flat();
