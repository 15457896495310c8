import { Controller } from '@nestjs/common';
import { api, type Channel, type Delivery, type Page } from '@parapet/core';
import { Input, Route, type Call } from '../../platform/http/route';
import { ChannelsService } from './channels.service';
import { Outbox } from './outbox';

@Controller()
export class NotificationsController {
  constructor(
    private readonly channels: ChannelsService,
    private readonly outbox: Outbox,
  ) {}

  @Route(api.channels.list)
  list(@Input() { scope, query }: Call<typeof api.channels.list>): Promise<Page<Channel>> {
    return this.channels.list(scope, query);
  }

  @Route(api.channels.create)
  create(@Input() call: Call<typeof api.channels.create>): Promise<Channel> {
    return this.channels.create(call, call.body);
  }

  @Route(api.channels.update)
  update(@Input() call: Call<typeof api.channels.update>): Promise<Channel> {
    return this.channels.update(call, call.params.id, call.body);
  }

  @Route(api.channels.remove)
  remove(@Input() { scope, params }: Call<typeof api.channels.remove>): Promise<void> {
    return this.channels.remove(scope, params.id);
  }

  @Route(api.channels.test)
  test(@Input() { scope, params }: Call<typeof api.channels.test>): Promise<Delivery> {
    return this.channels.test(scope, params.id);
  }

  @Route(api.deliveries.list)
  deliveries(@Input() { scope, query }: Call<typeof api.deliveries.list>): Promise<Page<Delivery>> {
    return this.outbox.list(scope, query);
  }
}
