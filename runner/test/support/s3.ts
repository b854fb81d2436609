// Starts an S3 server for the tests of `publish`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { AwsClient } from 'aws4fetch';
import { expect, vi } from 'vitest';
import { tempFolder } from './folder.ts';
import { startSite } from './site.ts';

const KEYS = { accessKeyId: 'test-key', secretAccessKey: 'test-secret' };
const PARTS = ['s3', 'master', 'volume', 'filer'];
const PORT_FLAGS = PARTS.flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
const STARTING = { timeout: 90_000, interval: 200 };

/** A real S3 server, seaweedfs, on loopback. Its one bucket is `reports`, in which anyone may read `open/`. */
export async function startS3(weed: string) {
  const credentials = [{ accessKey: KEYS.accessKeyId, secretKey: KEYS.secretAccessKey }];
  const identities = [
    { name: 'ci', credentials, actions: ['Admin', 'Read', 'Write', 'List'] },
    { name: 'anonymous', actions: ['Read:reports/open/*'] },
  ];
  const folder = tempFolder({ 's3.json': { identities } });
  // Held together, so that no two are the same.
  const holders = await Promise.all(PORT_FLAGS.map(() => startSite({})));
  await Promise.all(holders.map((holder) => holder.close()));
  const ports = Object.fromEntries(PORT_FLAGS.map((flag, at) => [flag, new URL(holders[at]!.url).port]));
  const flags = {
    ...ports,
    ip: '127.0.0.1',
    'ip.bind': '127.0.0.1',
    dir: folder,
    s3: true,
    's3.config': join(folder, 's3.json'),
    's3.port.iceberg': 0,
    's3.localSocket': join(folder, 's3.sock'),
    'filer.localSocket': join(folder, 'filer.sock'),
    'master.telemetry': false,
    'master.peers': 'none',
    'master.volumeSizeLimitMB': 16,
    'volume.max': 32,
    'volume.minFreeSpace': 0,
  };
  const args = Object.entries(flags).map(([flag, value]) => `-${flag}=${value}`);
  // One volume for a bucket, not seven.
  const server = spawn(weed, ['server', ...args], {
    cwd: folder,
    env: { WEED_MASTER_VOLUME_GROWTH_COPY_1: '1' },
    stdio: 'ignore',
  });
  const ended = once(server, 'exit');
  async function close() {
    server.kill('SIGKILL');
    await ended;
    // No flag moves these sockets.
    for (const part of PARTS) rmSync(`/tmp/seaweedfs-${part}-grpc-${ports[`${part}.port.grpc`]}.sock`, { force: true });
  }
  const { url } = holders[0]!;
  const client = new AwsClient({ ...KEYS, service: 's3', region: 'us-east-1', retries: 0 });
  try {
    // The first object makes the bucket's volume, and uploads that race for it can be answered with 500.
    for (const path of ['reports', 'reports/first']) {
      const request = { method: 'PUT', body: path.includes('/') ? 'first' : undefined };
      await vi.waitFor(async () => expect((await client.fetch(`${url}/${path}`, request)).status).toBe(200), STARTING);
    }
  } catch (error) {
    await close();
    throw error;
  }

  async function keys(bucket: string, prefix: string): Promise<string[]> {
    const listing = await (await client.fetch(`${url}/${bucket}?list-type=2&prefix=${prefix}`)).text();
    return [...listing.matchAll(/<Key>(.*?)<\/Key>/g)].map(([, key]) => key!.slice(prefix.length)).sort();
  }
  const env = {
    AWS_ENDPOINT_URL: url,
    AWS_ENDPOINT_URL_S3: undefined,
    AWS_SESSION_TOKEN: undefined,
    AWS_ACCESS_KEY_ID: KEYS.accessKeyId,
    AWS_SECRET_ACCESS_KEY: KEYS.secretAccessKey,
  };
  return { url, env, keys, close };
}
