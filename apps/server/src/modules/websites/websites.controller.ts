import { Controller } from '@nestjs/common';
import {
  api,
  type MonitoringLog,
  type Outage,
  type Page,
  type ResponseOf,
  type Website,
  type WebsiteHistory,
  type WebsiteReport,
  type WebsiteSummary,
} from '@parapet/core';
import { Input, Route, type Call } from '../../platform/http/route';
import { BulkActions } from './bulk-actions';
import { HistoryService } from './history/history.service';
import { MonitoringLogsService } from './monitoring-logs.service';
import { WebsitesService } from './websites.service';

@Controller()
export class WebsitesController {
  constructor(
    private readonly websites: WebsitesService,
    private readonly logs: MonitoringLogsService,
    private readonly past: HistoryService,
    private readonly bulkActions: BulkActions,
  ) {}

  @Route(api.websites.list)
  list(@Input() { scope, query }: Call<typeof api.websites.list>): Promise<Page<Website>> {
    return this.websites.list(scope, query);
  }

  @Route(api.websites.get)
  get(@Input() { scope, params }: Call<typeof api.websites.get>): Promise<Website> {
    return this.websites.get(scope, params.id);
  }

  @Route(api.websites.summary)
  summary(@Input() { scope }: Call<typeof api.websites.summary>): Promise<WebsiteSummary> {
    return this.websites.summary(scope);
  }

  @Route(api.websites.report)
  report(@Input() { scope, params }: Call<typeof api.websites.report>): Promise<WebsiteReport> {
    return this.websites.report(scope, params.id);
  }

  @Route(api.websites.history)
  history(
    @Input() { scope, params, query }: Call<typeof api.websites.history>,
  ): Promise<WebsiteHistory> {
    return this.past.history(scope, params.id, query.window);
  }

  @Route(api.websites.create)
  create(@Input() { scope, body }: Call<typeof api.websites.create>): Promise<Website> {
    return this.websites.create(scope, body);
  }

  @Route(api.websites.update)
  update(@Input() { scope, params, body }: Call<typeof api.websites.update>): Promise<Website> {
    return this.websites.update(scope, params.id, body);
  }

  @Route(api.websites.remove)
  remove(@Input() { scope, params }: Call<typeof api.websites.remove>): Promise<void> {
    return this.websites.remove(scope, params.id);
  }

  @Route(api.websites.check)
  check(@Input() { scope, params }: Call<typeof api.websites.check>): Promise<MonitoringLog[]> {
    return this.websites.check(scope, params.id);
  }

  @Route(api.websites.renewPushUrl)
  renewPushUrl(
    @Input() { scope, params }: Call<typeof api.websites.renewPushUrl>,
  ): Promise<{ pushUrl?: string }> {
    return this.websites.renewPushUrl(scope, params.id);
  }

  @Route(api.websites.bulk)
  bulk(
    @Input() { scope, body }: Call<typeof api.websites.bulk>,
  ): Promise<ResponseOf<typeof api.websites.bulk>> {
    return this.bulkActions.run(scope, body);
  }

  @Route(api.outages.list)
  listOutages(@Input() { scope, query }: Call<typeof api.outages.list>): Promise<Page<Outage>> {
    return this.past.outages(scope, query);
  }

  @Route(api.monitoringLogs.list)
  listLogs(
    @Input() { scope, query }: Call<typeof api.monitoringLogs.list>,
  ): Promise<Page<MonitoringLog>> {
    return this.logs.list(scope, query);
  }
}
