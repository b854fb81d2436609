// Explains why a `fetch` failed.
import { messageOf } from '../../support/errors.ts';

/** `fetch` says only that it failed, and keeps the reason in the cause. */
export function whyUnreachable(error: unknown): string {
  const { name, cause } = error as Error & { cause?: NodeJS.ErrnoException };
  if (name === 'TimeoutError') return 'no answer in time';
  return cause?.code ?? messageOf(cause ?? error);
}
