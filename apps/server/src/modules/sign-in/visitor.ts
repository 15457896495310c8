import type { SignedIn } from '@parapet/core';
import type { FastifyReply } from 'fastify';
import { sessionCookie } from '../../platform/access/credential';
import type { Peer } from '../../platform/access/peer';
import type { OpenedSession } from '../../platform/access/sessions';
import type { Config } from '../../platform/config/config';
import { SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';

/** For what someone does before they have a session. */
export function visitorScope(name: string, { ipAddress }: Peer, id: string | null = null): Scope {
  return { ...SYSTEM_SCOPE, actor: { id, name, ipAddress } };
}

/** A browser, known by its Origin, gets only a cookie, which no script on the page can read. */
export function deliverSession(
  config: Config,
  reply: FastifyReply,
  session: OpenedSession,
  wanted: 'cookie' | 'token' = 'cookie',
): SignedIn {
  if (wanted === 'token' && reply.request.headers.origin === undefined) return session;
  reply.header('set-cookie', sessionCookie(config, session));
  return { ...session, sessionToken: undefined };
}
