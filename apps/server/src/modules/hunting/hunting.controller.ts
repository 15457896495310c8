import { Controller } from '@nestjs/common';
import { api, type Page, type SecurityEvent } from '@parapet/core';
import { Input, Route, type Call } from '../../platform/http/route';
import { HuntingService } from './hunting.service';

@Controller()
export class HuntingController {
  constructor(private readonly hunting: HuntingService) {}

  @Route(api.events.list)
  list(
    @Input() { scope, query, reply }: Call<typeof api.events.list>,
  ): Promise<Page<SecurityEvent>> {
    const abandoned = new AbortController();
    reply.raw.once('close', () => abandoned.abort());
    if (reply.raw.destroyed) abandoned.abort();
    return this.hunting.hunt(scope, query, abandoned.signal);
  }
}
