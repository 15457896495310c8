import { Controller } from '@nestjs/common';
import { api } from '@parapet/core';
import { Input, Route, type Call } from '../../platform/http/route';
import { HeartbeatsService } from './heartbeats.service';

@Controller()
export class HeartbeatsController {
  constructor(private readonly heartbeats: HeartbeatsService) {}

  @Route(api.heartbeats.get)
  get(@Input() { params, query }: Call<typeof api.heartbeats.get>): Promise<{ ok: true }> {
    return this.heartbeats.receive(params.token, query);
  }

  @Route(api.heartbeats.post)
  post(@Input() { params, query }: Call<typeof api.heartbeats.post>): Promise<{ ok: true }> {
    return this.heartbeats.receive(params.token, query);
  }
}
