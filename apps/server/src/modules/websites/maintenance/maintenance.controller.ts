import { Controller } from '@nestjs/common';
import { api, type MaintenanceWindow, type Page } from '@parapet/core';
import { Input, Route, type Call } from '../../../platform/http/route';
import { MaintenanceService } from './maintenance.service';

const windows = api.maintenanceWindows;

@Controller()
export class MaintenanceController {
  constructor(private readonly maintenance: MaintenanceService) {}

  @Route(windows.list)
  list(@Input() { scope, query }: Call<typeof windows.list>): Promise<Page<MaintenanceWindow>> {
    return this.maintenance.list(scope, query);
  }

  @Route(windows.create)
  create(@Input() { scope, body }: Call<typeof windows.create>): Promise<MaintenanceWindow> {
    return this.maintenance.create(scope, body);
  }

  @Route(windows.update)
  update(
    @Input() { scope, params, body }: Call<typeof windows.update>,
  ): Promise<MaintenanceWindow> {
    return this.maintenance.update(scope, params.id, body);
  }

  @Route(windows.remove)
  remove(@Input() { scope, params }: Call<typeof windows.remove>): Promise<void> {
    return this.maintenance.remove(scope, params.id);
  }
}
