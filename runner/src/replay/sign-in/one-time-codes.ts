// Makes the one-time code that a step types, from the TOTP secret in its variable.
import { totpIn } from '../../spec/totp.ts';
import type { Session } from '../session.ts';

/** A code must last while it is typed and sent. */
const SHORTEST_LIFE_MS = 3000;

/** By secret, when the last code that this process took expires. A server accepts each code once. */
const takenUntil = new Map<string, number>();

/** Waits for the next code where the present one is used or nearly over. Undefined if the variable holds plain text. */
export async function takeCode(session: Session, variable: string): Promise<string | undefined> {
  const totp = totpIn(variable, session.setup.loaded.secrets[variable] ?? '');
  if (!totp) return undefined;
  const [key, period] = [totp.secret.hex, totp.period * 1000];
  const earliest = Math.max(Date.now() + Math.min(SHORTEST_LIFE_MS, period / 2), takenUntil.get(key) ?? 0);
  const timestamp = earliest - (earliest % period);
  takenUntil.set(key, timestamp + period);
  while (Date.now() < timestamp) await session.sleep(timestamp - Date.now());
  return totp.generate({ timestamp });
}
