// Compares and displays file paths, on any platform.
import { isAbsolute, relative, sep } from 'node:path';

/** A path written on Windows works everywhere. */
export const withSlashes = (path: string): string => path.replaceAll('\\', '/');

export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

/** How a file is named to the user: from the working folder if it is in there, else in full. */
export function displayPath(file: string, cwd: string): string {
  const shown = isInside(cwd, file) ? relative(cwd, file) || '.' : file;
  return shown.split(sep).join('/');
}

/** A name that Windows keeps for a device, with any extension or none. */
export const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;
