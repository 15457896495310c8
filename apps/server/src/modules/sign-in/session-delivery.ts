import { Injectable } from '@nestjs/common';
import type { SignedIn } from '@parapet/core';
import type { FastifyReply } from 'fastify';
import { cookieSecret, sessionCookie } from '../../platform/access/credential';
import { Sessions, type OpenedSession } from '../../platform/access/sessions';
import { Config } from '../../platform/config/config';

@Injectable()
export class SessionDelivery {
  constructor(
    private readonly config: Config,
    private readonly sessions: Sessions,
  ) {}

  /** A browser, known by its Origin, gets only a cookie, which no script on the page can read. */
  async deliver(
    reply: FastifyReply,
    session: OpenedSession,
    wanted: 'cookie' | 'token' = 'cookie',
  ): Promise<SignedIn> {
    const { headers } = reply.request;
    if (wanted === 'token' && headers.origin === undefined) return session;
    const replaced = cookieSecret(this.config, headers);
    if (replaced) await this.sessions.endReplaced(replaced);
    reply.header('set-cookie', sessionCookie(this.config, session));
    return { ...session, sessionToken: undefined };
  }
}
