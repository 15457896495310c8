import { Controller } from '@nestjs/common';
import {
  api,
  type Alert,
  type AlertCountries,
  type AlertDetail,
  type AlertForecast,
  type Page,
} from '@parapet/core';
import { Input, Route, type Call } from '../../platform/http/route';
import { AlertFigures } from './alert-figures';
import { TriageService } from './triage.service';

@Controller()
export class AlertsController {
  constructor(
    private readonly triage: TriageService,
    private readonly figures: AlertFigures,
  ) {}

  @Route(api.alerts.list)
  list(@Input() { scope, query }: Call<typeof api.alerts.list>): Promise<Page<Alert>> {
    return this.triage.list(scope, query);
  }

  @Route(api.alerts.countries)
  countries(@Input() { scope, query }: Call<typeof api.alerts.countries>): Promise<AlertCountries> {
    return this.figures.countries(scope, query);
  }

  @Route(api.alerts.forecast)
  forecast(@Input() { scope }: Call<typeof api.alerts.forecast>): Promise<AlertForecast> {
    return this.figures.forecast(scope);
  }

  @Route(api.alerts.get)
  get(@Input() { scope, params }: Call<typeof api.alerts.get>): Promise<AlertDetail> {
    return this.triage.get(scope, params.id);
  }

  @Route(api.alerts.acknowledge)
  acknowledge(@Input() { scope, params }: Call<typeof api.alerts.acknowledge>): Promise<Alert> {
    return this.triage.acknowledge(scope, params.id);
  }

  @Route(api.alerts.close)
  close(@Input() { scope, params, body }: Call<typeof api.alerts.close>): Promise<Alert> {
    return this.triage.close(scope, params.id, body.verdict);
  }

  @Route(api.alerts.reopen)
  reopen(@Input() { scope, params }: Call<typeof api.alerts.reopen>): Promise<Alert> {
    return this.triage.reopen(scope, params.id);
  }
}
