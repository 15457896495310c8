import { Controller } from '@nestjs/common';
import { api, type Identity, type SignedIn } from '@parapet/core';
import type { FastifyReply } from 'fastify';
import { grantFor } from '../../platform/access/caller';
import { sessionCookie } from '../../platform/access/credential';
import { Sessions, type OpenedSession } from '../../platform/access/sessions';
import { Config } from '../../platform/config/config';
import { Input, Route, type Call } from '../../platform/http/route';
import { SetupService } from './setup.service';
import { SignInService } from './sign-in.service';

@Controller()
export class SessionController {
  constructor(
    private readonly config: Config,
    private readonly sessions: Sessions,
    private readonly signIns: SignInService,
    private readonly setup: SetupService,
  ) {}

  @Route(api.session.get)
  get(@Input() { caller, scope }: Call<typeof api.session.get>): Identity {
    const organisation = grantFor(caller, scope.organisationId);
    return { ...caller, role: organisation.role, organisation, organisations: caller.grants };
  }

  @Route(api.session.signIn)
  async signIn(@Input() { body, peer, reply }: Call<typeof api.session.signIn>): Promise<SignedIn> {
    const session = await this.signIns.withPassword(body.username, body.password, peer);
    return body.deliver === 'token' ? session : this.asCookie(reply, session);
  }

  @Route(api.session.signOut)
  async signOut(
    @Input() { caller, scope, reply }: Call<typeof api.session.signOut>,
  ): Promise<void> {
    await this.sessions.end(caller, scope);
    reply.header('set-cookie', sessionCookie(this.config, null));
  }

  @Route(api.session.acceptInvitation)
  async acceptInvitation(
    @Input() { body, peer, reply }: Call<typeof api.session.acceptInvitation>,
  ): Promise<SignedIn> {
    return this.asCookie(reply, await this.signIns.byInvitation(body.secret, body.password, peer));
  }

  @Route(api.setup.complete)
  async setUp(@Input() { body, peer, reply }: Call<typeof api.setup.complete>): Promise<SignedIn> {
    return this.asCookie(reply, await this.setup.complete(body, peer));
  }

  private asCookie(reply: FastifyReply, session: OpenedSession): SignedIn {
    reply.header('set-cookie', sessionCookie(this.config, session));
    return { ...session, sessionToken: undefined };
  }
}
