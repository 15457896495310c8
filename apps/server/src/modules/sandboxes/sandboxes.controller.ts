import { Controller } from '@nestjs/common';
import {
  api,
  type MalwareAnalysis,
  type MalwareSummary,
  type Page,
  type Sandbox,
  type SandboxEnvironment,
} from '@parapet/core';
import { Input, Route, type Call } from '../../platform/http/route';
import { Detonations } from './detonations';
import { Environments } from './environments';
import { SandboxesService } from './sandboxes.service';

@Controller()
export class SandboxesController {
  constructor(
    private readonly sandboxes: SandboxesService,
    private readonly environments: Environments,
    private readonly detonations: Detonations,
  ) {}

  @Route(api.sandboxes.list)
  list(@Input() { scope, query }: Call<typeof api.sandboxes.list>): Promise<Page<Sandbox>> {
    return this.sandboxes.list(scope, query);
  }

  @Route(api.sandboxes.create)
  create(@Input() { scope, body }: Call<typeof api.sandboxes.create>): Promise<Sandbox> {
    return this.sandboxes.create(scope, body);
  }

  @Route(api.sandboxes.refresh)
  refresh(@Input() { scope, params }: Call<typeof api.sandboxes.refresh>): Promise<Sandbox> {
    return this.sandboxes.refresh(scope, params.id);
  }

  @Route(api.sandboxes.remove)
  remove(@Input() { scope, params }: Call<typeof api.sandboxes.remove>): Promise<void> {
    return this.sandboxes.remove(scope, params.id);
  }

  @Route(api.sandboxEnvironments.list)
  listEnvironments(
    @Input() { scope, query }: Call<typeof api.sandboxEnvironments.list>,
  ): Promise<Page<SandboxEnvironment>> {
    return this.environments.list(scope, query);
  }

  @Route(api.malwareAnalyses.summary)
  summary(@Input() { scope }: Call<typeof api.malwareAnalyses.summary>): Promise<MalwareSummary> {
    return this.environments.summary(scope);
  }

  @Route(api.malwareAnalyses.detonate)
  detonate(
    @Input() { scope, params, body }: Call<typeof api.malwareAnalyses.detonate>,
  ): Promise<MalwareAnalysis> {
    return this.detonations.start(scope, params.id, body.environmentId);
  }
}
