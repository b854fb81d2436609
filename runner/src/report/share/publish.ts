// Uploads a report, and gives its link.
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import pMap from 'p-map';
import { REPORT_FILE } from '../html.ts';
import { isFileWithin } from '../read-result.ts';
import { baseUrl, type BucketOptions, encodeKey, openBucket } from './bucket.ts';
import { isPage, relinked, reportFiles } from './report-files.ts';

const NAME_BYTES = 16;
const UPLOADS_AT_ONCE = 6;
const UNIT_SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400 };
/** The most that a Signature Version 4 allows. */
const LONGEST_SECONDS = 7 * 86_400;

export interface PublishOptions extends BucketOptions {
  cwd?: string;
  /** `s3://bucket` or `s3://bucket/prefix`. */
  to: string;
  /** The URL under which the bucket's keys can be read by anyone. Without it, the link is presigned. */
  publicUrl?: string;
  /** How long a presigned link lasts, such as `12h`. Default: `7d`. */
  expires?: string;
}

export interface Published {
  url: string;
  /** Null under a public URL. */
  expiresAt: string | null;
  /** The link ends with the temporary credentials that signed it, which may be before `expiresAt`. */
  endsWithSession: boolean;
  /** The folder in the bucket, as `s3://bucket/prefix/name/`. */
  location: string;
  files: number;
}

function parseDestination(to: string): { bucket: string; prefix: string[] } {
  const [bucket = '', ...prefix] = /^s3:\/\/(.+)/.exec(to)?.[1]?.split('/').filter(Boolean) ?? [];
  if (/^[a-z\d][\w.-]*$/i.test(bucket) && !prefix.some((part) => /^\.\.?$/.test(part))) return { bucket, prefix };
  throw new Error('Write the destination as s3://bucket or s3://bucket/prefix.');
}

function parseExpiry(written: string): number {
  const [, amount, unit = ''] = /^(\d+)([smhd])$/.exec(written) ?? [];
  const seconds = Number(amount) * (UNIT_SECONDS[unit] ?? 0);
  if (seconds >= 1 && seconds <= LONGEST_SECONDS) return seconds;
  throw new Error('--expires must be a time from 1s to 7d, such as 30m or 12h. For a lasting link, use --public-url.');
}

/** Uploads an output folder's report to an S3-compatible store, under a name that can't be guessed. */
export async function publishReport(path: string, options: PublishOptions): Promise<Published> {
  const folder = resolve(options.cwd ?? '.', path);
  const { bucket: name, prefix } = parseDestination(options.to);
  const publicUrl = options.publicUrl && baseUrl(options.publicUrl, '--public-url');
  if (publicUrl && options.expires) throw new Error("A link under --public-url doesn't expire. Leave out --expires.");
  const seconds = options.expires ? parseExpiry(options.expires) : LONGEST_SECONDS;
  if (!isFileWithin(folder, join(folder, REPORT_FILE))) {
    throw new Error(`There is no ${REPORT_FILE} in ${path}. Name the output folder of a run.`);
  }
  const bucket = openBucket(name, options);

  const home = [...prefix, randomBytes(NAME_BYTES).toString('hex')].join('/');
  const files = reportFiles(folder);
  const end = Math.min(Date.now() + seconds * 1000, bucket.sessionEnd ?? Infinity);
  const expiresAt = publicUrl ? null : new Date(end).toISOString();
  const endsWithSession = !publicUrl && bucket.sessionEnd !== undefined;
  const presigned = new Map<string, string>();
  if (!publicUrl) for (const file of files) presigned.set(file, await bucket.presign(`${home}/${file}`, seconds));

  function upload(file: string): Promise<unknown> {
    const content = readFileSync(join(folder, file));
    if (!isPage(file)) return bucket.put(`${home}/${file}`, content, 'image/png');
    const page = relinked(file, content.toString(), presigned);
    return bucket.put(`${home}/${file}`, Buffer.from(page), 'text/html; charset=utf-8');
  }
  await pMap(files, upload, { concurrency: UPLOADS_AT_ONCE });
  const url = presigned.get(REPORT_FILE) ?? `${publicUrl}/${encodeKey(home)}/${REPORT_FILE}`;
  return { url, expiresAt, endsWithSession, location: `s3://${name}/${home}/`, files: files.length };
}

/** How long the link lasts, as a sentence. Empty for a link that doesn't expire. */
export function describeExpiry({ expiresAt, endsWithSession }: Published): string {
  if (!expiresAt) return '';
  const time = expiresAt.replace(/T(.{5}).*/, ' $1 UTC');
  return endsWithSession
    ? `The link ends with the session of AWS_SESSION_TOKEN, often within an hour, and by ${time} at the latest. For a lasting link, give a public URL.`
    : `The link works until ${time}.`;
}
