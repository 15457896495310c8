import { Controller } from '@nestjs/common';
import {
  api,
  type Page,
  type SiteBadges,
  type StatusPage,
  type StatusPagePreview,
} from '@parapet/core';
import { Input, Route, type Call } from '../../platform/http/route';
import { StatusPagesService } from './status-pages.service';

const pages = api.statusPages;

@Controller()
export class StatusPagesController {
  constructor(private readonly service: StatusPagesService) {}

  @Route(pages.list)
  list(@Input() { scope, query }: Call<typeof pages.list>): Promise<Page<StatusPage>> {
    return this.service.list(scope, query);
  }

  @Route(pages.create)
  create(@Input() { scope, body }: Call<typeof pages.create>): Promise<StatusPage> {
    return this.service.create(scope, body);
  }

  @Route(pages.update)
  update(@Input() { scope, params, body }: Call<typeof pages.update>): Promise<StatusPage> {
    return this.service.update(scope, params.id, body);
  }

  @Route(pages.remove)
  remove(@Input() { scope, params }: Call<typeof pages.remove>): Promise<void> {
    return this.service.remove(scope, params.id);
  }

  @Route(pages.preview)
  preview(@Input() { scope, body }: Call<typeof pages.preview>): Promise<StatusPagePreview> {
    return this.service.preview(scope, body);
  }

  @Route(pages.badges)
  badges(@Input() { scope, params }: Call<typeof pages.badges>): Promise<SiteBadges[]> {
    return this.service.badges(scope, params.id);
  }
}
