import { Controller } from '@nestjs/common';
import { api, type InvitedUser, type Page, type User } from '@parapet/core';
import { Users } from '../../platform/access/users';
import { Input, Route, type Call } from '../../platform/http/route';

@Controller()
export class UsersController {
  constructor(private readonly users: Users) {}

  @Route(api.users.list)
  list(@Input() { scope, query }: Call<typeof api.users.list>): Promise<Page<User>> {
    return this.users.list(scope, query);
  }

  @Route(api.users.invite)
  invite(@Input() { caller, scope, body }: Call<typeof api.users.invite>): Promise<InvitedUser> {
    return this.users.invite(caller, scope, body.name, body.role);
  }
}
