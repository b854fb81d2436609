// Finds signs of a sign-in in a site's cookies and storage, and writes them as a storage state file.
import type { SiteState } from './site-state.ts';

const SIGN_IN_NAME =
  /sess|auth(?!or)|token|jwt|log(ged)?[-_]?in|remember|identity|credential|msal|oidc|firebaseLocal|(^|[^a-z])(sid|user)([^a-z]|$)/i;
const JSON_WEB_TOKEN = /eyJ[\w-]{8,}\.eyJ[\w-]{8,}/;
/** Kept by forgery guards, analytics and development tools, for anyone who visits. */
const INCIDENTAL_NAME =
  /[cx]srf|antiforgery|callback-url|^(_ga|_gid|_gcl|_fbp|_hj|_pk_|__cf|__stripe|ph_|mp_|amp_|ajs_|sentry|loglevel|debug$|__next|__vue|workbox)/i;
const EMPTY_VALUE = /^(|\[\]|\{\}|null|undefined|false|0)$/;

export interface SiteStorage {
  kind: 'sign-in' | 'data';
  /** What was found, by name. Values are never shown. */
  signs: string[];
  /** Those of the signs that a storage state file can't hold. */
  unsaved: string[];
}

/** What a recording would rely on without saying so; undefined when the site is as a replay will find it. */
export function describeSiteStorage(state: SiteState): SiteStorage | undefined {
  const items = [
    ...state.cookies.map(({ name, value }) => ({ name, value, place: 'cookie', isSaved: true })),
    ...state.localStorage.map((item) => ({ ...item, place: 'local storage', isSaved: true })),
    ...state.sessionStorage.map((item) => ({ ...item, place: 'session storage', isSaved: false })),
    ...state.databases.map((name) => ({ name, value: name, place: 'IndexedDB', isSaved: false })),
  ].filter(({ name, value }) => !INCIDENTAL_NAME.test(name) && !EMPTY_VALUE.test(value));
  const signIn = items.filter(({ name, value }) => SIGN_IN_NAME.test(name) || JSON_WEB_TOKEN.test(value));
  const found = signIn.length > 0 ? signIn : items;
  if (found.length === 0 && !state.hasSignOut) return undefined;
  const named = (list: typeof items): string[] => list.map(({ name, place }) => `${name} (${place})`);
  return {
    kind: signIn.length > 0 || state.hasSignOut ? 'sign-in' : 'data',
    signs: found.length > 0 ? named(found) : ['a way to sign out, on the page'],
    unsaved: named(found.filter(({ isSaved }) => !isSaved)),
  };
}

/** A session's cookie may be there for anyone who visits, so a page that asks to sign in outweighs it. */
export const seemsSignedIn = (state: SiteState): boolean =>
  state.hasSignOut || (!state.hasSignIn && describeSiteStorage(state)?.kind === 'sign-in');

const SAME_SITE = { strict: 'Strict', lax: 'Lax', unspecified: 'Lax', no_restriction: 'None' };

/** Playwright's storage state format. */
export function formatStorageState({ origin, cookies, localStorage }: SiteState): string {
  const state = {
    cookies: cookies.map(
      ({ name, value, domain, path, httpOnly, secure, expirationDate = -1, sameSite, partitionKey }) => ({
        name,
        value,
        domain,
        path,
        httpOnly,
        secure,
        expires: expirationDate,
        sameSite: SAME_SITE[sameSite],
        partitionKey: partitionKey?.topLevelSite,
        // Playwright's name for it. Without it, a partitioned cookie is sent only inside another site's frame.
        _crHasCrossSiteAncestor: partitionKey?.hasCrossSiteAncestor,
      }),
    ),
    origins: [{ origin, localStorage }],
  };
  return `${JSON.stringify(state, null, 2)}\n`;
}
