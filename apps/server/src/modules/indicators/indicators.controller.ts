import { Controller } from '@nestjs/common';
import { api, type Indicator, type Page } from '@parapet/core';
import { Input, Route, type Call } from '../../platform/http/route';
import { IndicatorsService } from './indicators.service';

@Controller()
export class IndicatorsController {
  constructor(private readonly indicators: IndicatorsService) {}

  @Route(api.indicators.list)
  list(@Input() { scope, query }: Call<typeof api.indicators.list>): Promise<Page<Indicator>> {
    return this.indicators.list(scope, query);
  }

  @Route(api.indicators.lookUp)
  lookUp(@Input() { scope, query }: Call<typeof api.indicators.lookUp>): Promise<Indicator[]> {
    return this.indicators.lookUp(scope, query.value);
  }
}
