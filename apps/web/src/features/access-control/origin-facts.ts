import {
  code,
  countryName,
  observable,
  SIGN_IN_METHOD_LABELS,
  text,
  type Cell,
} from '@parapet/api-client';
import type { LoginAttempt, UserSession } from '@parapet/core';

/** Who signed in, or tried to, from where and how. */
export function originFacts(signIn: LoginAttempt | UserSession): Record<string, Cell> {
  return {
    User: text(signIn.username),
    Device: text(signIn.device),
    Address: observable(signIn.ipAddress),
    Country: text(countryName(signIn.location) ?? 'Not known for this address'),
    Method: text(SIGN_IN_METHOD_LABELS[signIn.method]),
    'User agent': code(signIn.userAgent),
  };
}
