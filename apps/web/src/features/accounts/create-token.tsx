import { api, type CreatedToken } from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { InputField, SelectField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { TOKEN_ROLE_MEANINGS } from './role-meanings';
import { ShownOnce } from '../../ui/shown-once';

export function CreateToken({ close }: { close: () => void }): ReactElement {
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
      <SelectField name="role" label="Role" options={TOKEN_ROLE_MEANINGS} defaultValue="analyst" />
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
