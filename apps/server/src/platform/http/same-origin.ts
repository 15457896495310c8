import type { IncomingHttpHeaders } from 'node:http';
import { bearerToken } from '../access/credential';
import type { Config } from '../config/config';
import { Refusal } from './refusal';

/** A browser adds its cookie to whatever another site makes it send, but never a bearer token. */
export function refuseOtherSites(config: Config, headers: IncomingHttpHeaders): void {
  const { origin, host } = headers;
  if (origin === undefined || bearerToken(headers) || origin === config.publicUrl) return;
  if (URL.canParse(origin) && new URL(origin).host === host) return;
  throw Refusal.forbidden(
    `A page at ${origin} may not use this server. If that is its own address, set PARAPET_PUBLIC_URL to it.`,
  );
}
