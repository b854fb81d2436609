// Finds the processes that a test has left running.
import { readdirSync, readFileSync } from 'node:fs';

/** Finding processes by what they inherited takes /proc. */
export const CAN_LIST_PROCESSES = process.platform === 'linux';

/** The living processes whose command line or environment holds `mark`, such as a test's own temporary folder. */
export function processesMarked(mark: string): { id: number; command: string }[] {
  return readdirSync('/proc').flatMap((name) => {
    try {
      const [command = '', environment] = ['cmdline', 'environ'].map((file) =>
        readFileSync(`/proc/${name}/${file}`, 'utf8'),
      );
      return `${command}${environment}`.includes(mark) ? { id: Number(name), command } : [];
    } catch {
      return [];
    }
  });
}
