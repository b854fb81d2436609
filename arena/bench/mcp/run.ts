// Measures the MCP server through the SDK's client, and prints the table of docs/benchmarks.md.
// npm run bench:mcp -- [--calls N]
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { findBrowser } from '../../../runner/src/index.ts';
import { describeMachine, median, measureInTurns } from '../speed/measure.ts';
import { PAGE, writeWorkload } from '../speed/workload.ts';

const ROUNDS = 7;
/** An agent thinks between its calls. */
const PAUSE_MS = 1000;
const MEMORY_SAMPLES = 5;
const MEGABYTE = 1024 * 1024;
const PRINT_HEAP = `data:text/javascript,process.on('SIGUSR2',()=>{gc();console.error(process.memoryUsage().heapUsed)})`;

const { values } = parseArgs({ options: { calls: { type: 'string', default: '500' } } });
const calls = Number(values.calls);
const { executablePath } = findBrowser('chromium');
const cwd = mkdtempSync(join(tmpdir(), 'witness-mcp-'));
const client = new Client({ name: 'bench', version: '1' });
const transport = new StdioClientTransport({
  command: process.execPath,
  args: [
    '--expose-gc',
    '--import',
    PRINT_HEAP,
    resolve('dist/bin/witness.js'),
    'mcp',
    '--browser-path',
    executablePath,
  ],
  cwd,
  stderr: 'pipe',
});
const told = createInterface(transport.stderr as Readable);

async function timedCall(): Promise<number> {
  const startedAt = performance.now();
  const result = await client.callTool({ name: 'verify_spec', arguments: { specPath: 'specs-1/0.json' } });
  if (!(result.structuredContent as { ok: boolean }).ok) throw new Error(JSON.stringify(result.content));
  return (performance.now() - startedAt) / 1000;
}

/** In MB: the server's heap after a collection, its resident memory, and that of all the processes under it. */
async function memory(server: number): Promise<number[]> {
  process.kill(server, 'SIGUSR2');
  const [heap] = await once(told, 'line');
  const table = execFileSync('ps', ['-Ao', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n');
  const processes = table.map((line) => line.trim().split(/\s+/).map(Number) as [number, number, number]);
  const under = (parent: number): number =>
    processes.reduce((sum, [id, above, size]) => sum + (above === parent ? size + under(id) : 0), 0);
  return [Number(heap) / MEGABYTE, processes.find(([id]) => id === server)![2] / 1024, under(server) / 1024];
}

async function measureWarmCall(): Promise<void> {
  const [warm, cold]: [number[], number[]] = [[], []];
  const script = { args: ['script.mjs'], env: { JOURNEYS: '1' } };
  const first = await timedCall();
  for (let round = 0; round < ROUNDS; round++) {
    cold.push((await measureInTurns({ script }, { cwd, rounds: 1 })).script.seconds);
    await delay(PAUSE_MS);
    warm.push(await timedCall());
  }
  const rows = [
    ['The list of tools', `${Buffer.byteLength(JSON.stringify(await client.listTools()))} bytes`, 'under 10,000'],
    ['The first `verify_spec`', `${first.toFixed(2)} s`, ''],
    ['A repeated `verify_spec`', `${median(warm).toFixed(2)} s`, ''],
    ['A cold bare Playwright script', `${median(cold).toFixed(2)} s`, ''],
    ['Repeated call / script', (median(warm) / median(cold)).toFixed(2), 'at most 0.15'],
  ];
  console.log(
    ['| Measure | Result | Target |', '|---|---|---|', ...rows.map((row) => `| ${row.join(' | ')} |`)].join('\n'),
  );
}

async function measureMemory(): Promise<void> {
  console.log(
    "\n| After calls | Server's heap, MB | Server's resident MB | Browser's resident MB |\n|---|---|---|---|",
  );
  for (let done = 1; done <= calls; done++) {
    await timedCall();
    if (done % Math.ceil(calls / MEMORY_SAMPLES) !== 0) continue;
    console.log(`| ${done} | ${(await memory(transport.pid!)).map((size) => size.toFixed(0)).join(' | ')} |`);
  }
}

const site = createServer((_request, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE));
await once(site.listen(0, '127.0.0.1'), 'listening');
try {
  const url = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
  writeWorkload(cwd, { url, executablePath, workers: 1, sizes: [1] });
  console.log(`${describeMachine(executablePath)}\n`);
  await client.connect(transport);
  await measureWarmCall();
  if (calls > 0) await measureMemory();
} finally {
  await client.close();
  site.close();
  rmSync(cwd, { recursive: true, force: true });
}
