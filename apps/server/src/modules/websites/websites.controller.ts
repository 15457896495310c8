import { Controller } from '@nestjs/common';
import { api, type MonitoringLog, type Page, type Website } from '@parapet/core';
import { Input, Route, type Call } from '../../platform/http/route';
import { MonitoringLogsService } from './monitoring-logs.service';
import { WebsitesService } from './websites.service';

@Controller()
export class WebsitesController {
  constructor(
    private readonly websites: WebsitesService,
    private readonly logs: MonitoringLogsService,
  ) {}

  @Route(api.websites.list)
  list(@Input() { scope, query }: Call<typeof api.websites.list>): Promise<Page<Website>> {
    return this.websites.list(scope, query);
  }

  @Route(api.websites.get)
  get(@Input() { scope, params }: Call<typeof api.websites.get>): Promise<Website> {
    return this.websites.get(scope, params.id);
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

  @Route(api.monitoringLogs.list)
  listLogs(
    @Input() { scope, query }: Call<typeof api.monitoringLogs.list>,
  ): Promise<Page<MonitoringLog>> {
    return this.logs.list(scope, query);
  }
}
