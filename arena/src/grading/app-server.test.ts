import { once } from 'node:events';
import { get } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ORIGIN, serveApp } from './app-server.ts';

test('a held answer waits for the next request to the API, and not for ever', async () => {
  const route = { query: {}, status: 200, delay: 0, body: {} };
  const server = await serveApp({}, [
    { ...route, path: '/slow', held: true },
    { ...route, path: '/quick', held: false },
  ]);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  onTestFinished(server.close);
  const ask = (path: string) => once(get({ host: '127.0.0.1', port: server.port, path: ORIGIN + path }), 'response');
  const untilTimers = async (count: number) => {
    while (vi.getTimerCount() < count) await new Promise(setImmediate);
  };

  const overtaken = ask('/slow');
  await untilTimers(1);
  vi.advanceTimersByTime(10_000);
  expect(vi.getTimerCount()).toBe(1);
  const quick = ask('/quick');
  await untilTimers(2);
  vi.advanceTimersByTime(1);
  await Promise.all([overtaken, quick]);

  const alone = ask('/slow');
  await untilTimers(1);
  vi.runAllTimers();
  expect(await alone).toMatchObject([{ statusCode: 200 }]);
});
