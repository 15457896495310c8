import { Controller } from '@nestjs/common';
import { api, type Page, type SecurityEvent } from '@parapet/core';
import { Input, Route, type Call } from '../../platform/http/route';
import { HuntingService } from './hunting.service';

@Controller()
export class HuntingController {
  constructor(private readonly hunting: HuntingService) {}

  @Route(api.events.list)
  list(@Input() { scope, query }: Call<typeof api.events.list>): Promise<Page<SecurityEvent>> {
    return this.hunting.hunt(scope, query);
  }
}
