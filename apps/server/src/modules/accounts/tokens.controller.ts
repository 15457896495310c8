import { Controller } from '@nestjs/common';
import { api, type CreatedToken, type Page, type Token } from '@parapet/core';
import { Tokens } from '../../platform/access/tokens';
import { Input, Route, type Call } from '../../platform/http/route';

@Controller()
export class TokensController {
  constructor(private readonly tokens: Tokens) {}

  @Route(api.tokens.list)
  list(@Input() { scope, query }: Call<typeof api.tokens.list>): Promise<Page<Token>> {
    return this.tokens.list(scope, query);
  }

  @Route(api.tokens.create)
  create(@Input() { scope, body }: Call<typeof api.tokens.create>): Promise<CreatedToken> {
    return this.tokens.create(scope, body);
  }

  @Route(api.tokens.revoke)
  revoke(@Input() { scope, params }: Call<typeof api.tokens.revoke>): Promise<void> {
    return this.tokens.revoke(scope, params.id);
  }
}
