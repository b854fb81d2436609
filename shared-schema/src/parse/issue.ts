// An error or a warning about a spec, with its path in the JSON.
export type Path = (string | number)[];

export interface Issue {
  severity: 'error' | 'warning';
  path: Path;
  /** Whole sentences that say what to do. */
  message: string;
}

export const error = (path: Path, message: string): Issue => ({ severity: 'error', path, message });
export const warning = (path: Path, message: string): Issue => ({ severity: 'warning', path, message });
export const isError = (issue: Pick<Issue, 'severity'>): boolean => issue.severity === 'error';

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
