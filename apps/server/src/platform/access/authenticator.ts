import type { IncomingHttpHeaders } from 'node:http';
import { Injectable } from '@nestjs/common';
import type { Role } from '@parapet/core';
import { Config } from '../config/config';
import { Refusal } from '../http/refusal';
import type { Caller } from './caller';
import { readCredential } from './credential';
import { Organisations } from './organisations';
import { secretsMatch } from './secrets';
import { SESSION_PREFIX, Sessions } from './sessions';
import { Tokens } from './tokens';

type Reach = Pick<Caller, 'home' | 'grants' | 'operator'>;

@Injectable()
export class Authenticator {
  constructor(
    private readonly config: Config,
    private readonly organisations: Organisations,
    private readonly sessions: Sessions,
    private readonly tokens: Tokens,
  ) {}

  async identify(headers: IncomingHttpHeaders): Promise<Caller> {
    const secret = readCredential(this.config, headers);
    if (!secret) throw Refusal.unauthenticated('You are not signed in');
    const { adminToken } = this.config;
    if (adminToken && secretsMatch(secret, adminToken)) return this.installToken();
    return secret.startsWith(SESSION_PREFIX) ? this.user(secret) : this.token(secret);
  }

  private async installToken(): Promise<Caller> {
    const { id } = await this.organisations.operator();
    return {
      id: 'admin-token',
      name: 'PARAPET_ADMIN_TOKEN',
      kind: 'token',
      sessionId: null,
      clearance: 'top_secret',
      ...(await this.reach(id, 'admin', { alone: false })),
    };
  }

  private async user(secret: string): Promise<Caller> {
    const session = await this.sessions.resume(secret);
    if (!session) throw Refusal.unauthenticated('Your session has ended');
    const { id, name, clearance, organisationId, role } = session.user;
    const reach = await this.reach(organisationId, role, { alone: false });
    return { id, name, kind: 'user', sessionId: session.id, clearance, ...reach };
  }

  private async token(secret: string): Promise<Caller> {
    const token = await this.tokens.use(secret);
    if (!token) throw Refusal.unauthenticated('The token is unknown, revoked or expired');
    const { id, name, clearance, organisationId, role } = token;
    const reach = await this.reach(organisationId, role, { alone: true });
    return { id, name, kind: 'token', sessionId: null, clearance, ...reach };
  }

  // The operator's staff hold their role in every organisation; anyone else, in their own.
  private async reach(homeId: string, role: Role, { alone }: { alone: boolean }): Promise<Reach> {
    const own = await this.organisations.find(homeId);
    if (!own) throw Refusal.unauthenticated('Your organisation no longer exists');
    const isStaff = own.operator && !alone;
    const organisations = isStaff ? await this.organisations.all() : [own];
    return {
      home: { ...own, role },
      grants: organisations.map((organisation) => ({ ...organisation, role })),
      operator: isStaff && role === 'admin',
    };
  }
}
