import { columnFacts, usersView } from '@parapet/api-client';
import { api, classificationsUpTo, ROLES, type User } from '@parapet/core';
import { useCallback, useState, type ReactElement } from 'react';
import { Facts } from '../../ui/facts';
import { SelectField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { Card, Muted, Section } from '../../ui/layout';
import { Notice } from '../../ui/notice';
import { toast } from '../../ui/toast';
import { useViewer } from '../../ui/viewer';
import { PrivilegeFields, type Privileges } from './privilege-fields';
import { ROLE_MEANINGS } from './role-meanings';

type ClientRoles = User['organisationRoles'];

function ClientRoleFields(props: {
  value: ClientRoles;
  onChange: (value: ClientRoles) => void;
}): ReactElement | null {
  const { value, onChange } = props;
  const clients = useViewer().identity.organisations.filter(({ operator }) => !operator);
  if (clients.length === 0) return null;

  function choose(id: string, chosen: string): void {
    const role = ROLES.find((known) => known === chosen);
    const { [id]: _, ...others } = value;
    onChange(role ? { ...value, [id]: role } : others);
  }

  return (
    <Section title="Roles in single clients">
      <Muted>
        The operator's staff hold their role in every client, unless you give another here.
      </Muted>
      {clients.map(({ id, name }) => (
        <SelectField
          key={id}
          name={`role-in-${id}`}
          label={name}
          options={{ '': 'Their usual role', ...ROLE_MEANINGS }}
          value={value[id] ?? ''}
          onChange={({ target }) => choose(id, target.value)}
        />
      ))}
    </Section>
  );
}

function PrivilegesForm({ user }: { user: User }): ReactElement {
  const { organisations } = useViewer().identity;
  const isStaff = organisations.some(({ id, operator }) => operator && id === user.organisationId);
  const [privileges, setPrivileges] = useState<Privileges>(user);
  const [organisationRoles, setOrganisationRoles] = useState(user.organisationRoles);
  return (
    <Form
      endpoint={api.users.update}
      params={{ id: user.id }}
      fixed={{ title: privileges.title, organisationRoles }}
      submit="Save"
      pending="Saving..."
      onDone={({ name }) => toast({ title: `Saved ${name}` })}
    >
      {user.singleSignOn && (
        <Notice tone="info">
          At each sign-in, their groups at the identity provider set their role again.
        </Notice>
      )}
      <PrivilegeFields value={privileges} onChange={setPrivileges} />
      {isStaff && <ClientRoleFields value={organisationRoles} onChange={setOrganisationRoles} />}
    </Form>
  );
}

/** Nobody manages someone whose clearance is above their own. */
export function useOutranked(): (user: User) => boolean {
  const { clearance } = useViewer().identity;
  return useCallback(
    (user) => !classificationsUpTo(clearance).includes(user.clearance),
    [clearance],
  );
}

export function ManageUser({ user }: { user: User }): ReactElement {
  const { id, title, role, clearance, organisationRoles } = user;
  // The form starts afresh when they change, so that it never saves old values over new.
  const stored = JSON.stringify([id, title, role, clearance, organisationRoles]);
  return (
    <>
      <Card padded>
        <Facts facts={columnFacts(usersView, user)} />
      </Card>
      {useOutranked()(user) ? (
        <Notice tone="info">
          The clearance of {user.name} is above yours, so you cannot manage them.
        </Notice>
      ) : (
        <Card padded title="Privileges">
          <PrivilegesForm key={stored} user={user} />
        </Card>
      )}
    </>
  );
}
