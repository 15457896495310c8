import { Controller } from '@nestjs/common';
import { api, type FundsTrace } from '@parapet/core';
import { abandonment } from '../../platform/http/abandonment';
import { Input, Route, type Call } from '../../platform/http/route';
import { FundTracesService } from './fund-traces.service';

@Controller()
export class FundTracesController {
  constructor(private readonly traces: FundTracesService) {}

  @Route(api.traces.run)
  run(@Input() { scope, body, reply }: Call<typeof api.traces.run>): Promise<FundsTrace> {
    return this.traces.run(scope, body, abandonment(reply));
  }
}
