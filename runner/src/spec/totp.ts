// Reads the TOTP secret in a variable, from which one-time codes are made (RFC 6238).
import { isTotpVariable, ONE_TIME_CODE } from '@witness/shared-schema/secrets';
import { Secret, TOTP, URI } from 'otpauth';

/** Undefined for a variable that holds the text to type, as that of a test server's fixed code does. */
export function totpIn(variable: string, value: string): TOTP | undefined {
  if (!isTotpVariable(variable) || ONE_TIME_CODE.test(value)) return undefined;
  try {
    const parsed = /^otpauth:/i.test(value) ? URI.parse(value) : Secret.fromBase32(value.replace(/[\s-]/g, ''));
    if (parsed instanceof Secret) return new TOTP({ secret: parsed });
    if (parsed instanceof TOTP) return parsed;
  } catch {
    // The library's message quotes a part of the secret.
  }
  throw new Error(
    `${variable} is not a TOTP secret. Give the key that the app shows beside its QR code, or the otpauth://totp/ address.`,
  );
}
