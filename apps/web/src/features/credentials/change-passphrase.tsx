import { api } from '@parapet/core';
import type { ReactElement } from 'react';
import { DialogButton } from '../../ui/dialog-button';
import { InputField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { toast } from '../../ui/toast';
import { NewPassphraseFields, passphrasesAgree } from '../session/new-passphrase';

export function ChangePassphrase(): ReactElement {
  return (
    <DialogButton
      small
      label="Change Passphrase"
      description="Your other sessions will be signed out."
      needs={api.credentials.changePassword}
    >
      {(close) => (
        <Form
          endpoint={api.credentials.changePassword}
          check={passphrasesAgree}
          submit="Change"
          pending="Changing..."
          onCancel={close}
          onDone={() => {
            close();
            toast({ title: 'Passphrase changed' });
          }}
        >
          <InputField
            name="current"
            type="password"
            label="Current passphrase"
            autoComplete="current-password"
          />
          <NewPassphraseFields label="New passphrase" />
        </Form>
      )}
    </DialogButton>
  );
}
