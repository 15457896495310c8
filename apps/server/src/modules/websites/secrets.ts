import { HIDDEN, targetOf, type CheckOptions, type WebsiteSettings } from '@parapet/core';
import { Refusal } from '../../platform/http/refusal';

export type Secrets = Pick<CheckOptions, 'headers' | 'body' | 'authSecret'>;

// Any other header may be someone's API key.
const HARMLESS_HEADER =
  /^(accept(-\w+)?|cache-control|content-type|host|origin|pragma|user-agent|x-requested-with)$/i;
const SIGN_OF_A_SECRET = /pass|pwd|secret|token|key|auth|credential|signature/i;

function mapHeaders(
  headers: Secrets['headers'],
  valueOf: (name: string, value: string) => string,
): Secrets['headers'] {
  return Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [name, valueOf(name, value)]),
  );
}

export function hideSecrets<Settings extends Partial<Secrets>>(settings: Settings): Settings {
  const { headers, body, authSecret } = settings;
  return {
    ...settings,
    ...(headers && {
      headers: mapHeaders(headers, (name, value) => (HARMLESS_HEADER.test(name) ? value : HIDDEN)),
    }),
    ...(body && SIGN_OF_A_SECRET.test(body) && { body: HIDDEN }),
    ...(authSecret && { authSecret: HIDDEN }),
  };
}

function headerOf({ headers }: Secrets, wanted: string): string | undefined {
  return Object.entries(headers).find(([name]) => name.toLowerCase() === wanted.toLowerCase())?.[1];
}

/** The same server, or the same host after its move from plain HTTP to HTTPS. */
function isSameRecipient(before: WebsiteSettings, after: WebsiteSettings): boolean {
  const [from, to] = [targetOf(before.url), targetOf(after.url)];
  const [wasSecure, isSecure] = [before, after].map(({ url }) => /^https:/i.test(url));
  const samePort = from?.port === to?.port || (from?.port === 80 && to?.port === 443);
  return (
    from?.host === to?.host &&
    samePort &&
    (!wasSecure || isSecure === true) &&
    headerOf(before, 'host') === headerOf(after, 'host')
  );
}

/** Puts the stored secret wherever `wanted` has the placeholder. None follows an edit to another host. */
export function keepSecrets(
  wanted: WebsiteSettings,
  stored: WebsiteSettings | null,
): WebsiteSettings {
  const kept = (
    field: keyof Secrets,
    what: string,
    value: string,
    known: string | undefined,
  ): string => {
    if (value !== HIDDEN) return value;
    if (!stored || known === undefined)
      throw Refusal.invalid({
        [field]: [`Enter ${what}: none is stored for ${HIDDEN} to stand for`],
      });
    if (isSameRecipient(stored, wanted)) return known;
    throw Refusal.invalid({
      [field]: [
        `Enter ${what} again, or remove it: a stored secret does not follow a site to another host`,
      ],
    });
  };
  const dropsAuth = wanted.authMethod === 'none' && wanted.authSecret === HIDDEN;
  return {
    ...wanted,
    headers: mapHeaders(wanted.headers, (name, value) =>
      kept('headers', `the value of ${name}`, value, stored ? headerOf(stored, name) : undefined),
    ),
    body: kept('body', 'the body', wanted.body, stored?.body),
    authSecret: dropsAuth
      ? ''
      : kept(
          'authSecret',
          'the password or token',
          wanted.authSecret,
          stored?.authSecret || undefined,
        ),
  };
}
