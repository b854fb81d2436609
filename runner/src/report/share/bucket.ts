// A client for S3-compatible storage.
import { AwsClient } from 'aws4fetch';
import pRetry from 'p-retry';
import { whyUnreachable } from './network-error.ts';

const UPLOAD_TIMEOUT_MS = 300_000;
/** For an answer of 429 or 5xx, and for a connection that fails. A PUT may be repeated. */
const RETRIES = 4;
/** Doubled for each further retry of a connection, so a wrong endpoint is reported within four seconds. */
const FIRST_RETRY_MS = 250;
const DEFAULT_REGION = 'us-east-1';
const ADVICE: Record<string, string> = {
  NoSuchBucket: 'Create the bucket, or correct its name.',
  InvalidAccessKeyId: 'Check AWS_ACCESS_KEY_ID.',
  SignatureDoesNotMatch: 'Check AWS_SECRET_ACCESS_KEY and the region.',
  AccessDenied: 'The key needs s3:PutObject there.',
  ExpiredToken: 'Get new credentials.',
  RequestTimeTooSkewed: "Set this machine's clock.",
  PermanentRedirect: "Pass the bucket's --region.",
  AuthorizationHeaderMalformed: "Pass the bucket's --region.",
};

export type Environment = Record<string, string | undefined>;

export interface BucketOptions {
  /** The store's URL. Default: `AWS_ENDPOINT_URL_S3`, `AWS_ENDPOINT_URL`, or else Amazon's. */
  endpoint?: string;
  /** Default: `AWS_REGION`, `AWS_DEFAULT_REGION`, or else `us-east-1`. */
  region?: string;
  /** Where the `AWS_*` variables are read. Default: the process's environment. */
  env?: Environment;
}

export interface Bucket {
  /** For temporary credentials: when they end, or Infinity if that is not known. A presigned URL ends with them. */
  sessionEnd?: number;
  put(key: string, content: Uint8Array<ArrayBuffer>, type: string): Promise<void>;
  /** A URL that opens the object without credentials, for so many seconds. */
  presign(key: string, seconds: number): Promise<string>;
}

export const encodeKey = (key: string): string => key.split('/').map(encodeURIComponent).join('/');

/** An http(s) URL to which a path can be added, without the slash at its end. */
export function baseUrl(written: string, what: string): string {
  const url = /^https?:\/\//i.test(written) && URL.canParse(written) ? new URL(written) : undefined;
  if (!url || url.search || url.hash || url.username || url.password) {
    throw new Error(`${what} must be an http or https URL, with no user, query or fragment.`);
  }
  return url.href.replace(/\/+$/, '');
}

export function bucketUrl(name: string, region: string, endpoint: string | undefined): string {
  if (endpoint) return `${baseUrl(endpoint, 'The endpoint')}/${name}`;
  // Amazon's certificate covers one label, so a name with dots goes into the path.
  return name.includes('.')
    ? `https://s3.${region}.amazonaws.com/${name}`
    : `https://${name}.s3.${region}.amazonaws.com`;
}

async function refusalOf(response: Response, name: string): Promise<string> {
  // The rest of the answer may repeat the credentials.
  const code = /<Code>(\w{1,60})<\/Code>/.exec(await response.text().catch(() => ''))?.[1];
  const advice = (code && ADVICE[code]) ?? 'Check the endpoint, the bucket and the credentials.';
  return `The bucket ${name} refused the upload (${[response.status, code].filter(Boolean).join(' ')}). ${advice}`;
}

/** Throws at once without credentials. */
export function openBucket(name: string, options: BucketOptions): Bucket {
  const { env = process.env } = options;
  const [accessKeyId, secretAccessKey, sessionToken] = ['ACCESS_KEY_ID', 'SECRET_ACCESS_KEY', 'SESSION_TOKEN'].map(
    (part) => env[`AWS_${part}`]?.trim() || undefined,
  );
  if (!accessKeyId || !secretAccessKey) {
    throw new Error('There are no credentials for the store. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.');
  }
  const region = options.region || env.AWS_REGION || env.AWS_DEFAULT_REGION || DEFAULT_REGION;
  if (!/^[\w-]+$/.test(region)) throw new Error(`${JSON.stringify(region)} is no region. Write it like eu-west-1.`);
  const base = bucketUrl(name, region, options.endpoint || env.AWS_ENDPOINT_URL_S3 || env.AWS_ENDPOINT_URL);
  const client = new AwsClient({ accessKeyId, secretAccessKey, sessionToken, region, service: 's3', retries: RETRIES });

  return {
    sessionEnd: sessionToken ? Date.parse(env.AWS_CREDENTIAL_EXPIRATION ?? '') || Infinity : undefined,
    async put(key, body, type) {
      const signal = AbortSignal.timeout(UPLOAD_TIMEOUT_MS);
      const request = { method: 'PUT', body, headers: { 'content-type': type }, redirect: 'manual', signal } as const;
      const send = (): Promise<Response> => client.fetch(`${base}/${encodeKey(key)}`, request);
      const response = await pRetry(send, { retries: RETRIES, minTimeout: FIRST_RETRY_MS, signal }).catch(
        (error: unknown) => {
          throw new Error(`${new URL(base).origin} can't be reached (${whyUnreachable(error)}). Check the endpoint.`);
        },
      );
      if (!response.ok) throw new Error(await refusalOf(response, name));
      await response.body?.cancel();
    },
    async presign(key, seconds) {
      const url = `${base}/${encodeKey(key)}?X-Amz-Expires=${seconds}`;
      return (await client.sign(url, { aws: { signQuery: true } })).url;
    },
  };
}
