import { api, SINGLE_SIGN_ON_DEFAULTS, type ProviderSettings } from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { InputField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { Card, Pair } from '../../ui/layout';
import { toast } from '../../ui/toast';
import { useViewer } from '../../ui/viewer';
import { blankMapping, GroupMappings } from './group-mappings';

export function ProviderForm({ stored }: { stored: ProviderSettings | null }): ReactElement {
  const { identity } = useViewer();
  const [mappings, setMappings] = useState(stored?.mappings ?? [blankMapping(identity)]);
  const [clientSecret, setClientSecret] = useState('');
  const { label, scopes, usernameClaim, groupsClaim } = stored ?? SINGLE_SIGN_ON_DEFAULTS;
  return (
    <Form
      endpoint={api.singleSignOn.save}
      fixed={{ mappings }}
      submit="Check and Save"
      pending="Checking..."
      onDone={() => {
        setClientSecret('');
        toast({
          title: 'Saved single sign-on',
          description: 'The provider answered. Only a sign-in can prove the client ID and secret.',
        });
      }}
    >
      <Card padded title="Identity Provider">
        <InputField
          name="issuer"
          label="Issuer"
          placeholder="https://id.example.com/realms/staff"
          defaultValue={stored?.issuer}
        />
        <Pair>
          <InputField name="clientId" label="Client ID" defaultValue={stored?.clientId} />
          <InputField
            name="clientSecret"
            type="password"
            label="Client secret"
            autoComplete="new-password"
            required={!stored}
            hint={stored ? 'Leave it empty to keep the stored one.' : 'It is never shown again.'}
            value={clientSecret}
            onChange={({ target }) => setClientSecret(target.value)}
          />
        </Pair>
        <Pair>
          <InputField name="label" label="Button label" defaultValue={label} />
          <InputField
            name="scopes"
            label="Scopes"
            hint="Some providers send groups only with the scope groups."
            data-list
            defaultValue={scopes.join(' ')}
          />
        </Pair>
        <Pair>
          <InputField name="usernameClaim" label="Username claim" defaultValue={usernameClaim} />
          <InputField
            name="groupsClaim"
            label="Groups claim"
            hint="A name, or a path such as realm_access.roles."
            defaultValue={groupsClaim}
          />
        </Pair>
      </Card>
      <GroupMappings mappings={mappings} onChange={setMappings} />
    </Form>
  );
}
