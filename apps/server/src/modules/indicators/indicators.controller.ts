import { Controller } from '@nestjs/common';
import {
  api,
  type Indicator,
  type IndicatorSummary,
  type LookupResult,
  type Page,
} from '@parapet/core';
import { Input, Route, type Call } from '../../platform/http/route';
import { IndicatorFigures } from './indicator-figures';
import { IndicatorsService } from './indicators.service';

@Controller()
export class IndicatorsController {
  constructor(
    private readonly indicators: IndicatorsService,
    private readonly figures: IndicatorFigures,
  ) {}

  @Route(api.indicators.list)
  list(@Input() { scope, query }: Call<typeof api.indicators.list>): Promise<Page<Indicator>> {
    return this.indicators.list(scope, query);
  }

  @Route(api.indicators.summary)
  summary(@Input() { scope }: Call<typeof api.indicators.summary>): Promise<IndicatorSummary> {
    return this.figures.summary(scope);
  }

  @Route(api.indicators.lookUpMany)
  lookUpMany(
    @Input() { scope, body }: Call<typeof api.indicators.lookUpMany>,
  ): Promise<LookupResult[]> {
    return this.indicators.lookUpMany(scope, body.values);
  }

  @Route(api.indicators.lookUp)
  lookUp(@Input() { scope, query }: Call<typeof api.indicators.lookUp>): Promise<Indicator[]> {
    return this.indicators.lookUp(scope, query.value);
  }
}
