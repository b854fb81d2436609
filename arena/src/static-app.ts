// An app as the arena stores it: each text file by its path, with forward slashes.
import * as z from 'zod';

export const ENTRY = 'index.html';
export const MAX_FILES = 100;
export const MAX_BYTES = 1_000_000;

export const appSchema = z.record(z.string(), z.string());
export type App = z.infer<typeof appSchema>;
