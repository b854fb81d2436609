// Decides who may use the pairing server: one extension, by its origin and a token that it got for the code.
import { createHash, randomBytes, randomInt, timingSafeEqual } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { parse } from 'jsonc-parser';
import * as z from 'zod';

/** With this few tries, six digits can't be guessed. */
const MOST_WRONG_CODES = 5;
const SECRET_DIGITS = 6;
const TOKEN_BYTES = 32;
const EXTENSION_ORIGIN = /^chrome-extension:\/\/[a-p]{32}$/;

const grantSchema = z.object({ version: z.literal(1), port: z.int(), origin: z.string(), token: z.string() });
type Grant = z.infer<typeof grantSchema>;

export const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

const isSame = (one: string, other: string): boolean =>
  timingSafeEqual(Buffer.from(sha256(one)), Buffer.from(sha256(other)));

export class PairingGate {
  /** Undefined once it has been used, or guessed at too often. */
  secret: string | undefined = String(randomInt(10 ** SECRET_DIGITS)).padStart(SECRET_DIGITS, '0');
  grant: Grant | undefined;
  #wrongCodes = 0;
  readonly #file: string | undefined;

  /** `file` keeps the grant for the next start. One that is damaged only means pairing again. */
  constructor(file?: string) {
    this.#file = file;
    const stored = file && existsSync(file) ? parse(readFileSync(file, 'utf8')) : undefined;
    this.grant = grantSchema.safeParse(stored).data;
  }

  /** A browser gives a web page's own origin, whatever its script asks for. */
  mayAsk(origin: string): boolean {
    return origin === this.grant?.origin || (this.secret !== undefined && EXTENSION_ORIGIN.test(origin));
  }

  admits(origin: string, token: string): boolean {
    return origin === this.grant?.origin && isSame(token, this.grant.token);
  }

  /** Gives the token. Whoever had one before loses it. */
  admit(origin: string, port: number): string {
    this.secret = undefined;
    this.grant = { version: 1, port, origin, token: randomBytes(TOKEN_BYTES).toString('hex') };
    if (this.#file) writeFileSync(this.#file, JSON.stringify(this.grant), { mode: 0o600 });
    return this.grant.token;
  }

  /** Throws unless this is the code's secret. */
  check(secret: string): void {
    if (this.secret !== undefined && isSame(secret, this.secret)) return;
    if (++this.#wrongCodes >= MOST_WRONG_CODES) this.secret = undefined;
    throw new Error(
      this.secret === undefined
        ? 'The code no longer works. Start `witness extension --pair` again for a new one.'
        : 'That is not the code that the runner shows.',
    );
  }
}
