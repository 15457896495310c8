import type { IncomingHttpHeaders } from 'node:http';
import { Injectable } from '@nestjs/common';
import type { Role, TokenRole } from '@parapet/core';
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
      session: null,
      clearance: 'top_secret',
      ...(await this.reach(id, 'admin', {})),
    };
  }

  private async user(secret: string): Promise<Caller> {
    const resumed = await this.sessions.resume(secret);
    if (!resumed) throw Refusal.unauthenticated('Your session has ended');
    const { id, name, clearance, organisationId, role, organisationRoles } = resumed.user;
    const reach = await this.reach(organisationId, role, organisationRoles);
    return { id, name, kind: 'user', session: resumed.session, clearance, ...reach };
  }

  private async token(secret: string): Promise<Caller> {
    const token = await this.tokens.use(secret);
    if (!token) throw Refusal.unauthenticated('The token is unknown, revoked or expired');
    const { id, name, clearance, organisationId, role } = token;
    const reach = await this.reach(organisationId, role, null);
    return { id, name, kind: 'token', session: null, clearance, ...reach };
  }

  // The operator's staff hold their role in every organisation, bar the exceptions; a client's
  // user, in their own. Null stands for a token, which is good for its own alone.
  private async reach(
    homeId: string,
    role: TokenRole,
    exceptions: Record<string, Role> | null,
  ): Promise<Reach> {
    const own = await this.organisations.find(homeId);
    if (!own) throw Refusal.unauthenticated('Your organisation no longer exists');
    const home = { ...own, role };
    if (!own.operator || !exceptions) return { home, grants: [home], operator: false };
    const grants = (await this.organisations.all()).map((organisation) => ({
      ...organisation,
      role: exceptions[organisation.id] ?? role,
    }));
    return { home, grants, operator: role === 'admin' };
  }
}
