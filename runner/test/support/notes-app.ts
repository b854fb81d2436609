// A small app with a back end of every kind that a saved network holds.
import { createHash } from 'node:crypto';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { text } from 'node:stream/consumers';
import { html } from './site.ts';

const part = (data: object) => Buffer.from(JSON.stringify(data)).toString('base64url');
export const SECRETS = {
  password: 'correct horse 9!',
  session: '9f8c1b7e44a2d3c6e5f0',
  csrf: 'Zk3Qm9Xw1Lp7Vt2Rb8',
  signature: 'c2lnbmF0dXJlLTEyMzQ1Njc4OTA',
};
const JWT = `${part({ alg: 'HS256' })}.${part({ name: 'Kim', exp: 1 })}.${SECRETS.signature}`;

const SIGN_IN = `<input id="secret" type="password" aria-label="Password"><button id="enter">Sign in</button><script>
enter.onclick = async () => {
  const response = await fetch('/api/login', { method: 'POST', body: JSON.stringify({ password: secret.value }) });
  localStorage.jwt = (await response.json()).token;
  location.href = '/notes';
};</script>`;

const NOTES = `<p id="who"></p><p id="moved"></p><p id="year"></p><p id="events"></p><p id="socket"></p><p id="list"></p><p id="saved"></p>
<input id="note" aria-label="Note"><button id="add">Add</button><a id="file" href="/api/export" download>Export</a><script>
const csrf = /csrf=(\\w+)/.exec(document.cookie)[1];
const api = (path, options) => fetch('/api' + path, { headers: { authorization: 'Bearer ' + localStorage.jwt }, ...options });
const load = async () => (list.textContent = (await (await api('/notes?_=' + Date.now())).json()).join() || 'none');
who.textContent = JSON.parse(atob(localStorage.jwt.split('.')[1])).name;
year.textContent = new Date().getFullYear();
api('/old').then(async (response) => (moved.textContent = [response.redirected, response.url === origin + '/api/new', await response.text()]));
new EventSource('/api/events').addEventListener('note', ({ data }) => events.append(data + ';'));
const live = new WebSocket('ws://' + location.host + '/api/socket');
live.onopen = () => live.send('hello');
live.onmessage = ({ data }) => socket.append(data + ';');
add.onclick = async () => {
  const id = crypto.randomUUID();
  navigator.sendBeacon('/api/telemetry', String(performance.now()));
  const response = await api('/notes', { method: 'POST', body: JSON.stringify({ id, text: note.value, at: new Date(), csrf }) });
  saved.textContent = (await response.json()).id === id ? 'saved' : 'another id';
  load();
};
load();</script>`;

const frame = (message: string) => Buffer.concat([Buffer.of(0x81, message.length), Buffer.from(message)]);

/** `asked` lists what reached the back end. `edit` changes the front end. */
export async function startNotes(edit = (page: string) => page) {
  const [asked, notes]: [string[], string[]] = [[], []];
  const [streams, sockets]: [ServerResponse[], Duplex[]] = [[], []];
  const server = createServer(async (request, response) => {
    const [path, body] = [request.url!.replace(/\?.*/, ''), await text(request)];
    const json = (data: unknown, headers = {}) =>
      response.writeHead(200, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(data));
    if (!path.startsWith('/api/'))
      return response
        .writeHead(200, { 'content-type': 'text/html' })
        .end(html(edit(path === '/notes' ? NOTES : SIGN_IN)));
    asked.push(`${request.method} ${path}`);
    const expires = new Date(Date.now() + 3_600_000).toUTCString();
    const cookies = [`sid=${SECRETS.session}; HttpOnly; Path=/`, `csrf=${SECRETS.csrf}; Path=/; Expires=${expires}`];
    if (path === '/api/login') return json({ token: JWT }, { 'set-cookie': cookies });
    if (path === '/api/old') return response.writeHead(302, { location: '/api/new' }).end();
    if (path === '/api/new') return response.end('here');
    if (path === '/api/export')
      return response.writeHead(200, { 'content-disposition': 'attachment; filename="notes.txt"' }).end(notes.join());
    if (path === '/api/events') {
      streams.push(response.writeHead(200, { 'content-type': 'text/event-stream' }));
      return response.write('event: note\ndata: open\n\n');
    }
    if (path !== '/api/notes' || request.method === 'GET') return json(notes);
    const note = JSON.parse(body);
    notes.push(note.text);
    for (const stream of streams) stream.write('event: note\ndata: added\n\n');
    for (const socket of sockets) socket.write(frame('added'));
    return json(note);
  });
  server.on('upgrade', ({ headers, url }, socket) => {
    asked.push(`socket ${url}`);
    const accept = createHash('sha1')
      .update(`${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`)
      .digest('base64');
    socket.write(
      `HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
    );
    sockets.push(socket.on('error', () => {}).once('data', () => socket.write(frame('welcome'))));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => {
    for (const socket of sockets) socket.destroy();
    server.close().closeAllConnections();
  };
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, asked, close };
}
