import { Controller } from '@nestjs/common';
import { api, type Credentials, type Enrolled, type ResponseOf } from '@parapet/core';
import { deviceOf } from '../../platform/access/peer';
import { Input, Route, type Call } from '../../platform/http/route';
import { CredentialsService } from './credentials.service';
import { OneTimeCodes } from './one-time-codes';

const { credentials } = api;

@Controller()
export class CredentialsController {
  constructor(
    private readonly service: CredentialsService,
    private readonly codes: OneTimeCodes,
  ) {}

  @Route(credentials.get)
  get(@Input() call: Call<typeof credentials.get>): Promise<Credentials> {
    return this.service.describe(call);
  }

  @Route(credentials.beginPasskey)
  beginPasskey(
    @Input() call: Call<typeof credentials.beginPasskey>,
  ): Promise<{ challenge: string }> {
    return this.service.beginPasskey(call);
  }

  @Route(credentials.addPasskey)
  addPasskey(@Input() call: Call<typeof credentials.addPasskey>): Promise<Enrolled> {
    const { name = deviceOf(call.peer.userAgent), passkey } = call.body;
    return this.service.addPasskey(call, name, passkey);
  }

  @Route(credentials.removePasskey)
  removePasskey(@Input() call: Call<typeof credentials.removePasskey>): Promise<void> {
    return this.service.removePasskey(call, call.params.id);
  }

  @Route(credentials.beginTotp)
  beginTotp(
    @Input() { caller }: Call<typeof credentials.beginTotp>,
  ): ResponseOf<typeof credentials.beginTotp> {
    return this.codes.offerTotp(caller);
  }

  @Route(credentials.addTotp)
  addTotp(@Input() call: Call<typeof credentials.addTotp>): Promise<Enrolled> {
    return this.service.addTotp(call, call.body.ticket, call.body.code);
  }

  @Route(credentials.removeTotp)
  removeTotp(@Input() call: Call<typeof credentials.removeTotp>): Promise<void> {
    return this.service.removeTotp(call);
  }

  @Route(credentials.renewRecoveryCodes)
  renewRecoveryCodes(
    @Input() call: Call<typeof credentials.renewRecoveryCodes>,
  ): Promise<Enrolled> {
    return this.service.renewRecoveryCodes(call);
  }
}
