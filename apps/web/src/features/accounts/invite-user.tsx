import { api, type InvitedUser } from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { InputField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { Time } from '../../ui/time';
import { useViewer } from '../../ui/viewer';
import { PrivilegeFields, type Privileges } from './privilege-fields';
import { ShownOnce } from '../../ui/shown-once';

export function InvitationLink({
  user,
  onDone,
}: {
  user: InvitedUser;
  onDone: () => void;
}): ReactElement {
  return (
    <ShownOnce secret={user.invitationLink} label="invitation link" onDone={onDone}>
      Send this link to {user.name}. It works until <Time time={user.invitationExpiresAt} />.
    </ShownOnce>
  );
}

export function InviteUser({ close }: { close: () => void }): ReactElement {
  const { name, operator } = useViewer().identity.organisation;
  const [user, setUser] = useState<InvitedUser | null>(null);
  const [privileges, setPrivileges] = useState<Privileges>({
    title: null,
    role: 'analyst',
    clearance: 'unclassified',
  });
  if (user) return <InvitationLink user={user} onDone={close} />;
  return (
    <Form
      endpoint={api.users.invite}
      submit="Create Invitation"
      pending="Creating..."
      onDone={setUser}
      onCancel={close}
    >
      <InputField
        name="name"
        label="Username"
        hint={
          operator
            ? `A user of ${name} is the operator's staff, and sees every client too.`
            : `They will see ${name} alone.`
        }
      />
      <PrivilegeFields value={privileges} onChange={setPrivileges} />
    </Form>
  );
}
