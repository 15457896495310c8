import { Controller } from '@nestjs/common';
import { api, type TrackedAnalysis } from '@parapet/core';
import { Input, Route, type Call } from '../../platform/http/route';
import { AddressesService } from './addresses.service';

@Controller()
export class AddressesController {
  constructor(private readonly addresses: AddressesService) {}

  @Route(api.addresses.analyze)
  analyze(@Input() { scope, body }: Call<typeof api.addresses.analyze>): Promise<TrackedAnalysis> {
    return this.addresses.analyze(scope, body.address);
  }
}
