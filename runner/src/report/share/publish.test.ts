import type { RequestListener } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { tempFolder } from '../../../test/support/folder.ts';
import { startSite } from '../../../test/support/site.ts';
import { bucketUrl } from './bucket.ts';
import { describeExpiry, publishReport } from './publish.ts';

it("finds a bucket at Amazon, or in another store's path", () => {
  expect(bucketUrl('reports', 'eu-west-1', undefined)).toBe('https://reports.s3.eu-west-1.amazonaws.com');
  expect(bucketUrl('a.b', 'eu-west-1', undefined)).toBe('https://s3.eu-west-1.amazonaws.com/a.b');
  expect(bucketUrl('reports', 'auto', 'http://localhost:9000/s3/')).toBe('http://localhost:9000/s3/reports');
});

// None has credentials, so none can send anything.
it.for([
  ['.', { to: 'reports' }, 'as s3://bucket'],
  ['.', { to: 's3://reports/../other' }, 'as s3://bucket'],
  ['.', { expires: '8d' }, 'from 1s to 7d'],
  ['.', { expires: '60' }, 'from 1s to 7d'],
  ['.', { publicUrl: 'cdn.test' }, '--public-url must be an http or https URL'],
  ['.', { publicUrl: 'http://localhost', expires: '1h' }, 'Leave out --expires'],
  ['absent', {}, 'There is no report.html in absent.'],
  ['.', {}, 'Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.'],
] as const)('refuses %s with %j', async ([folder, options, message]) => {
  const cwd = tempFolder({ 'report.html': '' });
  await expect(publishReport(folder, { cwd, env: {}, to: 's3://reports', ...options })).rejects.toThrow(message);
});

/** Publishes to a store that drops its first connections. Gives the outcome, and the bodies that arrived whole. */
async function publishThrough(drops: number, session = {}) {
  const stored: string[] = [];
  const store: RequestListener = async (request, response) => {
    if (drops-- > 0) return void request.socket.destroy();
    stored.push(await text(request));
    response.end();
  };
  const site = await startSite(new Proxy({}, { get: () => store }));
  onTestFinished(site.close);
  const env = { AWS_ENDPOINT_URL: site.url, AWS_ACCESS_KEY_ID: 'key', AWS_SECRET_ACCESS_KEY: 'secret', ...session };
  return { ...(await publishReport(tempFolder({ 'report.html': 'Report' }), { env, to: 's3://reports' })), stored };
}

it('sends a file again when the connection drops', async () => {
  expect(await publishThrough(2)).toMatchObject({ stored: ['Report'], endsWithSession: false });
});

it('promises no link for longer than the session that signed it', async () => {
  const unknown = await publishThrough(0, { AWS_SESSION_TOKEN: 'token' });
  expect(describeExpiry(unknown)).toContain('ends with the session');
  const end = new Date(Date.now() + 3_600_000).toISOString();
  const known = await publishThrough(0, { AWS_SESSION_TOKEN: 'token', AWS_CREDENTIAL_EXPIRATION: end });
  expect(known).toMatchObject({ expiresAt: end, endsWithSession: true });
});
