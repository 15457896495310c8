import { Controller } from '@nestjs/common';
import { api, type Explorer, type Page } from '@parapet/core';
import { Input, Route, type Call } from '../../platform/http/route';
import { ExplorerSettingsService } from './explorer-settings.service';

const { list, set, test, remove } = api.explorers;

@Controller()
export class ExplorersController {
  constructor(private readonly settings: ExplorerSettingsService) {}

  @Route(list)
  list(@Input() { scope, query }: Call<typeof list>): Promise<Page<Explorer>> {
    return this.settings.list(scope, query);
  }

  @Route(set)
  set(@Input() { scope, body }: Call<typeof set>): Promise<Explorer> {
    return this.settings.set(scope, body);
  }

  @Route(test)
  test(@Input() { scope, params }: Call<typeof test>): Promise<{ ok: boolean; detail: string }> {
    return this.settings.test(scope, params.id);
  }

  @Route(remove)
  remove(@Input() { scope, params }: Call<typeof remove>): Promise<void> {
    return this.settings.remove(scope, params.id);
  }
}
