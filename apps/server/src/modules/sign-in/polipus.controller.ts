import { Controller } from '@nestjs/common';
import {
  api,
  POLIPUS_STATES,
  type ApprovalRequest,
  type QrChallenge,
  type Verification,
} from '@parapet/core';
import { nameKey } from '../../platform/access/name-key';
import { Audit } from '../../platform/audit/audit';
import { organisationScope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { Input, Route, type Call } from '../../platform/http/route';
import { QrSignInService } from './qr-sign-in.service';
import { SessionDelivery } from './session-delivery';

const { polipus } = api;
const DONE = { success: true } as const;

@Controller()
export class PolipusController {
  constructor(
    private readonly delivery: SessionDelivery,
    private readonly flow: QrSignInService,
    private readonly audit: Audit,
  ) {}

  @Route(polipus.generateQr)
  generateQr(@Input() { body, peer }: Call<typeof polipus.generateQr>): Promise<QrChallenge> {
    return this.flow.generate(body.polipusUserId, peer);
  }

  @Route(polipus.verifyBiometric)
  async verify(
    @Input() { body, peer, reply }: Call<typeof polipus.verifyBiometric>,
  ): Promise<Verification> {
    const { qrToken, fingerprintData } = body;
    const result = await (fingerprintData
      ? this.flow.completeHere(qrToken, fingerprintData, peer)
      : this.flow.collect(qrToken, peer));
    if (typeof result === 'string')
      return { success: false, state: result, message: POLIPUS_STATES[result].label };
    const session = await this.delivery.deliver(reply, result, 'token');
    return { ...session, state: 'success', message: POLIPUS_STATES.success.label };
  }

  @Route(polipus.open)
  open(@Input() { body, peer }: Call<typeof polipus.open>): Promise<ApprovalRequest> {
    return this.flow.open(body.secret, peer);
  }

  @Route(polipus.approve)
  async approve(@Input() { body, peer }: Call<typeof polipus.approve>): Promise<typeof DONE> {
    await this.flow.approve(body, peer);
    return DONE;
  }

  @Route(polipus.deny)
  async deny(@Input() { body, peer }: Call<typeof polipus.deny>): Promise<typeof DONE> {
    await this.flow.deny(body.secret, peer);
    return DONE;
  }

  @Route(polipus.trackActivity)
  async trackActivity(
    @Input() { caller, scope, body }: Call<typeof polipus.trackActivity>,
  ): Promise<typeof DONE> {
    const { polipusUserId, activityType, ...details } = body;
    if (nameKey(polipusUserId) !== nameKey(caller.name)) {
      throw Refusal.forbidden('You can report only your own activity');
    }
    const user = { ...caller, organisationId: caller.home.id };
    await this.audit.recordReport(
      organisationScope(caller.home.id, scope),
      `activity.${activityType}`,
      user,
      details,
    );
    return DONE;
  }
}
