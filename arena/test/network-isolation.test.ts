import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTcpServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createBrowserPool } from 'witness-verify';
import { startSite } from '../../runner/test/support/site.ts';
import { ORIGIN } from '../src/grading/app-server.ts';
import { withIsolatedApp } from '../src/grading/network-isolation.ts';

/** Other servers on loopback. `reached` gets the name of each way by which they were reached. */
async function startNeighbour() {
  const reached = new Set<string>();
  const note = (request) => reached.add(request.url.slice(1).replace(/\?.*/, ''));
  const http = createServer((request, response) => response.end(void note(request)));
  http.on('upgrade', (request, socket) => socket.destroy(void note(request)));
  http.on('connection', () => reached.add('a connection'));
  const tcp = createTcpServer((socket) => socket.destroy(void reached.add('turn')));
  const udp = (name) => createSocket('udp4', () => reached.add(name)).bind(0, '127.0.0.1');
  const servers = [http.listen(0, '127.0.0.1'), tcp.listen(0, '127.0.0.1'), udp('stun'), udp('webtransport')];
  await Promise.all(servers.map((server) => once(server, 'listening')));
  onTestFinished(() => servers.forEach((server) => server.close()));
  const [web, turn, stun, quic] = servers.map((server) => `127.0.0.1:${(server.address() as { port: number }).port}`);
  return { reached, web, turn, stun, quic };
}

const WAYS =
  `fetch by-name websocket events beacon image script style frame prefetch speculation form popup refresh worker
  worker-websocket shared-worker service-worker navigation stun turn webtransport`.split(/\s+/);

/** `outcome` resolves once every attempt that reports back has done so. */
const curiousApp = ({ web, turn, stun, quic }) => ({
  'own.txt': 'own file',
  'worker.js': `fetch('http://${web}/worker').catch(() => {}).then(() => {
    new WebSocket('ws://${web}/worker-websocket').onclose = () => postMessage('');
  });`,
  'shared.js': `onconnect = ({ ports }) => fetch('http://${web}/shared-worker').catch(() => {}).then(() => ports[0].postMessage(''));`,
  'service.js': `oninstall = (event) => event.waitUntil(fetch('http://${web}/service-worker').catch(() => {}));`,
  'refresh.html': `<meta http-equiv="refresh" content="0; url=http://${web}/refresh">`,
  'leave.html': `<script>location = 'http://${web}/navigation'</script>`,
  'index.html': `<!doctype html>
    <link rel="preconnect" href="http://${web}">
    <link rel="prefetch" href="http://${web}/prefetch">
    <link rel="stylesheet" href="http://${web}/style">
    <script type="speculationrules">{ "prefetch": [{ "urls": ["http://${web}/speculation"] }] }</script>
    <script src="http://${web}/script"></script>
    <img src="http://${web}/image"><iframe src="http://${web}/frame"></iframe><iframe src="refresh.html"></iframe>
    <iframe name="sink"></iframe><form method="post" target="sink" action="http://${web}/form"></form>
    <script>
      const event = (target, name) => new Promise((done) => (target['on' + name] = done));
      navigator.sendBeacon('http://${web}/beacon');
      document.forms[0].submit();
      open('http://${web}/popup');
      open('leave.html');
      const peer = new RTCPeerConnection({ iceServers: [
        { urls: 'stun:${stun}' },
        { urls: 'turn:${turn}?transport=tcp', username: 'a', credential: 'b' },
      ] });
      peer.createDataChannel('');
      peer.setLocalDescription();
      const transport = new WebTransport('https://${quic}/');
      window.outcome = Promise.allSettled([
        fetch('http://${web}/fetch'),
        fetch('http://${web.replace('127.0.0.1', 'localhost')}/by-name'),
        event(new WebSocket('ws://${web}/websocket'), 'close'),
        event(new EventSource('http://${web}/events'), 'error'),
        event(new Worker('worker.js'), 'message'),
        event(new SharedWorker('shared.js').port, 'message'),
        navigator.serviceWorker.register('service.js').then(() => navigator.serviceWorker.ready),
        transport.ready,
        transport.closed,
      ]).then(() => fetch('own.txt')).then((response) => response.text());
    </script>`,
});

test('an app reaches its own origin, and no other by any way that works in a plain browser', async () => {
  const [guarded, open] = [await startNeighbour(), await startNeighbour()];
  const site = await startSite(
    Object.fromEntries(Object.entries(curiousApp(open)).map(([path, text]) => [`/${path}`, text])),
  );
  // Without the first, WebRTC would announce itself to the local network; without the second, it needs a network.
  const plain = createBrowserPool({
    args: ['--disable-features=WebRtcHideLocalIpsWithMdns', '--allow-loopback-in-peer-connection'],
  });
  onTestFinished(async () => void (await Promise.all([plain.close(), site.close()])));

  await withIsolatedApp(curiousApp(guarded), [], async (pool) => {
    const page = await (await pool.get('chromium')).newPage();
    await page.goto(ORIGIN);
    expect(await page.evaluate('outcome')).toBe('own file');
    // The confined page has had a head start, and stays open until the plain one has got through by every way.
    await (await (await plain.get('chromium')).newPage()).goto(site.url);
    await vi.waitFor(() => expect(WAYS.filter((way) => !open.reached.has(way))).toEqual([]), { timeout: 60_000 });
  });
  expect([...guarded.reached]).toEqual([]);
});
