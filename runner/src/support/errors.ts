// Turns thrown errors into messages for the user.
const REASONS: Record<string, string> = {
  ENOENT: 'There is no such file or folder.',
  EACCES: 'Permission is denied.',
  EPERM: `Permission is denied${process.platform === 'win32' ? ', or another program has it open' : ''}.`,
  EBUSY: 'Another program has it open.',
  EROFS: 'The file system is read-only.',
  ENOSPC: 'The disk is full.',
  EDQUOT: 'The disk quota is used up.',
  EISDIR: 'A folder stands where a file belongs.',
  ENOTDIR: 'A file stands where a folder belongs.',
  EEXIST: 'A file stands where a folder belongs.',
  ELOOP: 'Its links go round in a circle.',
  ENAMETOOLONG: 'The name is too long.',
};

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Why a file operation failed, as a sentence. */
export const describeFileError = (error: unknown): string =>
  REASONS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);

/** No verdict can be had: the fault is the spec's, the machine's or the browser's. */
export class NoVerdict extends Error {}

/** An error's first line, without the name of the Playwright call. */
export function firstLineOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.split('\n')[0]!.replace(/^\w+\.[\w$]+: (Error: )?/, '');
}
