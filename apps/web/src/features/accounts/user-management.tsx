import { tokensView, usersView } from '@parapet/api-client';
import { api, type User } from '@parapet/core';
import { KeyRound, ScrollText, UserPlus } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { Button, LinkButton } from '../../ui/button';
import { DialogButton } from '../../ui/dialog-button';
import { Section, Sections } from '../../ui/layout';
import { ViewList } from '../../ui/list/view-list';
import { CreateToken } from './create-token';
import { InviteUser } from './invite-user';
import { ManageUser, useOutranked } from './manage-user';
import { ResetCredentials } from './reset-credentials';

export function UserManagement(): ReactElement {
  const outranked = useOutranked();
  const view = useMemo(
    () => ({
      ...usersView,
      actions: usersView.actions?.map((action) => ({
        ...action,
        applies: (user: User) => !outranked(user) && (action.applies?.(user) ?? true),
      })),
    }),
    [outranked],
  );
  return (
    <Sections>
      <Section
        title="Users"
        aside={
          <LinkButton small variant="quiet" icon={ScrollText} to="/audit">
            Security Audit
          </LinkButton>
        }
      >
        <ViewList
          view={view}
          details={(user) => <ManageUser user={user} />}
          extraActions={(user) => !outranked(user) && <ResetCredentials user={user} />}
          buttons={(_user, open) => (
            <Button small onClick={open}>
              Manage
            </Button>
          )}
          noun="User"
          example="role:admin"
          toolbar={
            <DialogButton
              label="Add User"
              description="They get a link with which to choose a passphrase."
              icon={UserPlus}
              needs={api.users.invite}
            >
              {(close) => <InviteUser close={close} />}
            </DialogButton>
          }
        />
      </Section>
      <Section title="API Tokens">
        <ViewList
          view={tokensView}
          prefix="token-"
          noun="API token"
          example="role:analyst"
          toolbar={
            <DialogButton
              label="Create Token"
              description="It is good for one organisation alone."
              icon={KeyRound}
              needs={api.tokens.create}
            >
              {(close) => <CreateToken close={close} />}
            </DialogButton>
          }
        />
      </Section>
    </Sections>
  );
}
