import { Controller } from '@nestjs/common';
import { api, type SignedIn } from '@parapet/core';
import { Input, Route, type Call } from '../../platform/http/route';
import { SessionDelivery } from '../sign-in/session-delivery';
import { InvitationsService } from './invitations.service';
import { SetupService } from './setup.service';

@Controller()
export class LinksController {
  constructor(
    private readonly delivery: SessionDelivery,
    private readonly invitations: InvitationsService,
    private readonly setup: SetupService,
  ) {}

  @Route(api.session.acceptInvitation)
  async accept(
    @Input() { body, peer, reply }: Call<typeof api.session.acceptInvitation>,
  ): Promise<SignedIn> {
    return this.delivery.deliver(
      reply,
      await this.invitations.accept(body.secret, body.password, peer),
    );
  }

  @Route(api.setup.complete)
  async setUp(@Input() { body, peer, reply }: Call<typeof api.setup.complete>): Promise<SignedIn> {
    return this.delivery.deliver(reply, await this.setup.complete(body, peer));
  }
}
