import { Controller } from '@nestjs/common';
import { api, type Organisation, type Page } from '@parapet/core';
import { Organisations } from '../../platform/access/organisations';
import { Database } from '../../platform/database/database';
import { Input, Route, type Call } from '../../platform/http/route';

@Controller()
export class OrganisationsController {
  constructor(
    private readonly database: Database,
    private readonly organisations: Organisations,
  ) {}

  @Route(api.organisations.list)
  list(
    @Input() { caller, scope, query }: Call<typeof api.organisations.list>,
  ): Promise<Page<Organisation>> {
    return this.organisations.list(caller, scope, query);
  }

  @Route(api.organisations.create)
  create(@Input() { scope, body }: Call<typeof api.organisations.create>): Promise<Organisation> {
    return this.organisations.create(scope, body.name);
  }

  @Route(api.organisations.update)
  update(
    @Input() { scope, params, body }: Call<typeof api.organisations.update>,
  ): Promise<Organisation> {
    return this.database.write(scope, (tx) => this.organisations.update(tx, params.id, body));
  }
}
