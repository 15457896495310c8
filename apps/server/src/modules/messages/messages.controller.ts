import { Controller } from '@nestjs/common';
import { api, type Message, type Page } from '@parapet/core';
import { Input, Route, type Call } from '../../platform/http/route';
import { MessagesService } from './messages.service';

const RECEIPT = { success: true } as const;

@Controller()
export class MessagesController {
  constructor(private readonly messages: MessagesService) {}

  @Route(api.messages.contact)
  async contact(
    @Input() { body, peer }: Call<typeof api.messages.contact>,
  ): Promise<typeof RECEIPT> {
    await this.messages.receive({ ...body, kind: 'sales' }, peer.ipAddress);
    return RECEIPT;
  }

  @Route(api.messages.support)
  async support(
    @Input() { body, peer }: Call<typeof api.messages.support>,
  ): Promise<typeof RECEIPT> {
    await this.messages.receive({ ...body, kind: 'support' }, peer.ipAddress);
    return RECEIPT;
  }

  @Route(api.messages.list)
  list(@Input() { scope, query }: Call<typeof api.messages.list>): Promise<Page<Message>> {
    return this.messages.list(scope, query);
  }

  @Route(api.messages.get)
  get(@Input() { scope, params }: Call<typeof api.messages.get>): Promise<Message> {
    return this.messages.get(scope, params.id);
  }

  @Route(api.messages.mark)
  mark(@Input() { scope, params, body }: Call<typeof api.messages.mark>): Promise<Message> {
    return this.messages.mark(scope, params.id, body.unread);
  }

  @Route(api.messages.remove)
  remove(@Input() { scope, params }: Call<typeof api.messages.remove>): Promise<void> {
    return this.messages.remove(scope, params.id);
  }
}
