import { expect, it } from 'vitest';
import { tempFolder } from '../../../test/support/folder.ts';
import { bucketUrl } from './bucket.ts';
import { publishReport } from './publish.ts';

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
