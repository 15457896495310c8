import { tokensView, usersView } from '@parapet/api-client';
import { api, type CreatedToken, type InvitedUser } from '@parapet/core';
import { KeyRound, UserPlus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { DialogButton } from '../../ui/dialog-button';
import { InputField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { Section, Sections } from '../../ui/layout';
import { ViewList } from '../../ui/list/view-list';
import { Time } from '../../ui/time';
import { RoleField } from './role-field';
import { ShownOnce } from './shown-once';

function InviteUser({ close }: { close: () => void }): ReactElement {
  const [user, setUser] = useState<InvitedUser | null>(null);
  return user ? (
    <ShownOnce secret={user.invitationLink} label="invitation link" onDone={close}>
      Send this link to {user.name}. It works until <Time time={user.invitationExpiresAt} />.
    </ShownOnce>
  ) : (
    <Form
      endpoint={api.users.invite}
      submit="Create Invitation"
      pending="Creating..."
      onDone={setUser}
      onCancel={close}
    >
      <InputField name="name" label="Username" />
      <RoleField />
    </Form>
  );
}

function CreateToken({ close }: { close: () => void }): ReactElement {
  const [created, setCreated] = useState<CreatedToken | null>(null);
  return created ? (
    <ShownOnce secret={created.token} label="token" onDone={close}>
      Give it to a script as <code>PARAPET_TOKEN</code>.
    </ShownOnce>
  ) : (
    <Form
      endpoint={api.tokens.create}
      submit="Create Token"
      pending="Creating..."
      onDone={setCreated}
      onCancel={close}
    >
      <InputField name="name" label="Name" placeholder="What will use it" />
      <RoleField />
      <InputField
        name="expiresInDays"
        type="number"
        min={1}
        required={false}
        label="Expires after (days)"
        hint="Leave it empty for a token that never expires."
      />
    </Form>
  );
}

export function UserManagement(): ReactElement {
  return (
    <Sections>
      <Section title="Users">
        <ViewList
          view={usersView}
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
              description="It is good for this organisation alone."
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
