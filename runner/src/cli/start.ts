// Starts the command line from its bundle. Node 20 can cache the compiled code of a script, but not of a module.
import { loadBundle } from '../browser/code-cache.ts';

export function start(name: string, argv: string[]): void {
  const command = /^[a-z-]+$/.exec(argv[0] ?? '')?.[0];
  void loadBundle<typeof import('./main.ts')>('command.cjs', command).main(name, argv);
}
