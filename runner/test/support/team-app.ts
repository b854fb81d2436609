// An app with two roles and a second factor. It keeps a part of each sign-in in every kind of storage.
import { randomBytes } from 'node:crypto';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { TOTP } from 'otpauth';
import { html } from './site.ts';

const TOTP_KEY = 'JBSWY3DPEHPK3PXP';
export const TEAM_SECRETS = {
  WITNESS_PASSWORD_KIM: 'kim horse 9!',
  WITNESS_PASSWORD_SAM: 'sam staple 7?',
  WITNESS_TOTP_SAM: TOTP_KEY,
};

const STORE = `const store = (mode) => new Promise((resolve) => {
  const opening = indexedDB.open('app');
  opening.onupgradeneeded = () => opening.result.createObjectStore('people');
  opening.onsuccess = () => resolve(opening.result.transaction('people', mode).objectStore('people'));
});`;

const SIGN_IN = `<h1>Welcome</h1><form><input id="user" aria-label="Username"><input id="secret" type="password" aria-label="Password">
<input id="code" autocomplete="one-time-code" aria-label="Code"><button>Sign in</button></form><script>${STORE}
document.forms[0].onsubmit = async (event) => {
  event.preventDefault();
  const body = JSON.stringify({ user: user.value, password: secret.value, code: code.value });
  if (!(await fetch('/api/login', { method: 'POST', body })).ok) return;
  localStorage.user = sessionStorage.user = user.value;
  (await store('readwrite')).put(user.value, 'me').transaction.oncomplete = () => (location.href = '/');
};</script>`;

const home = (user: string, session: string, drafts: string[], mayApprove: boolean) => `<main><h1>Drafts</h1>
<p id="who"></p><p id="token" hidden>${session}</p><p id="drafts">${drafts.join() || 'none'}</p>
<button id="submit">Submit draft</button> ${mayApprove ? '<a href="/" id="approve">Approve</a>' : ''}
<input type="button" id="leave" value="Leave"></main><script>${STORE}
const post = (path) => (event) => (event.preventDefault(), fetch(path, { method: 'POST' }).then(() => location.reload()));
submit.onclick = post('/api/drafts');
leave.onclick = post('/api/leave');
if (window.approve) approve.onclick = post('/api/approvals');
store('readonly').then((people) => (people.get('me').onsuccess = ({ target }) =>
  (who.textContent = ['${user}', localStorage.user, sessionStorage.user, target.result].join())));</script>`;

/** Sam may approve, and needs a code. `signIns` lists who has signed in. */
export async function startTeamApp() {
  const sessions = new Map<string, string>();
  const state = { signIns: [] as string[], drafts: [] as string[], approvers: ['sam'], sessions };
  const server = createServer(async (request, response) => {
    const [path, body] = [request.url!, await text(request)];
    const session = /sid=(\w+)/.exec(request.headers.cookie ?? '')?.[1] ?? '';
    const page = (content: string) => response.writeHead(200, { 'content-type': 'text/html' }).end(html(content));
    if (path === '/enter') return page(SIGN_IN);
    if (path === '/api/login') {
      const { user, password, code } = JSON.parse(body);
      const hasCode = user !== 'sam' || new TOTP({ secret: TOTP_KEY }).validate({ token: code, window: 2 }) !== null;
      state.signIns.push(user);
      if (!hasCode || password !== Reflect.get(TEAM_SECRETS, `WITNESS_PASSWORD_${user.toUpperCase()}`))
        return response.writeHead(403).end();
      const made = `a1b${randomBytes(12).toString('hex')}`;
      sessions.set(made, user);
      return response.writeHead(200, { 'set-cookie': `sid=${made}; HttpOnly; Path=/` }).end();
    }
    const user = sessions.get(session);
    if (!user) return response.writeHead(302, { location: '/enter' }).end();
    if (path === '/api/leave' || path === '/logout') sessions.delete(session);
    if (path === '/api/drafts') state.drafts.push(`by ${user}`);
    if (path === '/api/approvals') state.drafts.push(`approved by ${user}`);
    return page(path === '/' ? home(user, session, state.drafts, state.approvers.includes(user)) : '<h1>Done</h1>');
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return Object.assign(state, { url, close: () => server.close().closeAllConnections() });
}
