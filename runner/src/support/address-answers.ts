// Asks whether a server is up, for `--start` and `--reset`.
import { get as httpGet } from 'node:http';
import { get as httpsGet } from 'node:https';

/** What a proxy answers while the app behind it is still starting. */
const NOT_YET = [502, 503, 504];

export function answers(url: string, signal: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    // Only whether something answers is asked here; the browser judges the certificate.
    const get = url.startsWith('https:') ? httpsGet : httpGet;
    get(url, { signal, agent: false, rejectUnauthorized: false }, (response) => {
      resolve(!NOT_YET.includes(response.statusCode ?? 0));
      response.destroy();
    }).on('error', () => resolve(false));
  });
}
