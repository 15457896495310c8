import { Controller } from '@nestjs/common';
import { api, type InvitedUser, type Page, type User } from '@parapet/core';
import { Users } from '../../platform/access/users';
import { Input, Route, type Call } from '../../platform/http/route';
import { UserAdminService } from './user-admin.service';

@Controller()
export class UsersController {
  constructor(
    private readonly users: Users,
    private readonly admin: UserAdminService,
  ) {}

  @Route(api.users.list)
  list(@Input() { scope, query }: Call<typeof api.users.list>): Promise<Page<User>> {
    return this.users.list(scope, query);
  }

  @Route(api.users.invite)
  invite(@Input() { caller, scope, body }: Call<typeof api.users.invite>): Promise<InvitedUser> {
    return this.admin.invite(caller, scope, body);
  }

  @Route(api.users.update)
  update(@Input() { caller, scope, params, body }: Call<typeof api.users.update>): Promise<User> {
    return this.admin.update(caller, scope, params.id, body);
  }

  @Route(api.users.reset)
  reset(@Input() { caller, scope, params }: Call<typeof api.users.reset>): Promise<InvitedUser> {
    return this.admin.reset(caller, scope, params.id);
  }
}
