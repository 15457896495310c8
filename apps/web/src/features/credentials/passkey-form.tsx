import { useClient } from '@parapet/api-client/react';
import { api, type Enrolled } from '@parapet/core';
import type { ReactElement } from 'react';
import { InputField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { createPasskey } from '../sign-in/passkeys';

export function PasskeyForm(props: {
  onDone: (enrolled: Enrolled) => void;
  onCancel?: () => void;
}): ReactElement {
  const client = useClient();
  return (
    <Form
      {...props}
      endpoint={api.credentials.addPasskey}
      gather={async () => ({
        passkey: await createPasskey(await client.call(api.credentials.beginPasskey)),
      })}
      submit="Create Passkey"
      pending="Waiting for your device..."
    >
      <InputField
        name="name"
        label="Name (optional)"
        hint="To tell it from your others. Left empty, it is named after this browser."
        required={false}
        maxLength={100}
      />
    </Form>
  );
}
