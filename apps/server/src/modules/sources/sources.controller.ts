import { Controller } from '@nestjs/common';
import {
  api,
  type Page,
  type Source,
  type SourcePreset,
  type TaxiiCollection,
} from '@parapet/core';
import { Input, Route, type Call } from '../../platform/http/route';
import { TaxiiDiscoverer } from './intel/taxii-discovery';
import { SourcesService } from './sources.service';

const { list, get, create, update, fetch, remove, presets, enableRecommended, discover } =
  api.sources;

@Controller()
export class SourcesController {
  constructor(
    private readonly sources: SourcesService,
    private readonly taxii: TaxiiDiscoverer,
  ) {}

  @Route(list)
  list(@Input() call: Call<typeof list>): Promise<Page<Source>> {
    return this.sources.list(call, call.query);
  }

  @Route(get)
  get(@Input() call: Call<typeof get>): Promise<Source> {
    return this.sources.get(call, call.params.id);
  }

  @Route(create)
  create(@Input() call: Call<typeof create>): Promise<Source> {
    return this.sources.create(call, call.body);
  }

  @Route(update)
  update(@Input() call: Call<typeof update>): Promise<Source> {
    return this.sources.update(call, call.params.id, call.body);
  }

  @Route(fetch)
  fetch(@Input() call: Call<typeof fetch>): Promise<Source> {
    return this.sources.fetchNow(call, call.params.id);
  }

  @Route(remove)
  remove(@Input() call: Call<typeof remove>): Promise<void> {
    return this.sources.remove(call, call.params.id);
  }

  @Route(presets)
  presets(@Input() { scope }: Call<typeof presets>): Promise<SourcePreset[]> {
    return this.sources.presets(scope);
  }

  @Route(enableRecommended)
  enableRecommended(@Input() call: Call<typeof enableRecommended>): Promise<Source[]> {
    return this.sources.enableRecommended(call, call.body.mirror);
  }

  @Route(discover)
  discover(@Input() { scope, caller, body }: Call<typeof discover>): Promise<TaxiiCollection[]> {
    return this.taxii.discover(scope.organisationId ?? caller.home.id, body);
  }
}
