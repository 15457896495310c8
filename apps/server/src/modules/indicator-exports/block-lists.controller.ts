import { Controller, HttpStatus } from '@nestjs/common';
import { api, type AddressedBlockList, type BlockList, type Page } from '@parapet/core';
import { Input, Route, type Call } from '../../platform/http/route';
import { BlockListsService } from './block-lists.service';

const { list, create, renew, remove, poll } = api.blockLists;

@Controller()
export class BlockListsController {
  constructor(private readonly lists: BlockListsService) {}

  @Route(list)
  list(@Input() { scope, query }: Call<typeof list>): Promise<Page<BlockList>> {
    return this.lists.list(scope, query);
  }

  @Route(create)
  create(@Input() { scope, body }: Call<typeof create>): Promise<AddressedBlockList> {
    return this.lists.create(scope, body);
  }

  @Route(renew)
  renew(@Input() { scope, params }: Call<typeof renew>): Promise<AddressedBlockList> {
    return this.lists.renew(scope, params.id);
  }

  @Route(remove)
  remove(@Input() { scope, params }: Call<typeof remove>): Promise<void> {
    return this.lists.remove(scope, params.id);
  }

  @Route(poll)
  async poll(@Input() { params, peer, reply }: Call<typeof poll>): Promise<Buffer | undefined> {
    const { text, etag } = await this.lists.poll(params.token, peer);
    reply.headers({ etag, 'cache-control': 'private, no-cache' });
    // A proxy that compresses the list hands its tag on as a weak one, with W/ before it.
    if (reply.request.headers['if-none-match']?.includes(etag)) {
      reply.status(HttpStatus.NOT_MODIFIED);
      return undefined;
    }
    reply.type(`${poll.download}; charset=utf-8`);
    return text;
  }
}
