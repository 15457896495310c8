import { refuseWalletSecrets } from '@parapet/api-client';
import { api, type CryptoWallet } from '@parapet/core';
import type { ReactElement } from 'react';
import { DialogButton } from '../../ui/dialog-button';
import { NamesField, ProseField, SelectField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { WithCaseOptions } from '../cases/case-choice';

export function EditWallet({ wallet }: { wallet: CryptoWallet }): ReactElement {
  const { id, organisationId, ownTags, note, caseId } = wallet;
  const form = (cases: Record<string, string>, close: () => void): ReactElement => (
    <Form
      endpoint={api.cryptoWallets.update}
      params={{ id }}
      gather={(values) => refuseWalletSecrets(values).then(() => ({}))}
      prepare={({ caseId: chosen = null, ...rest }) =>
        chosen === caseId ? rest : { ...rest, caseId: chosen }
      }
      submit="Save"
      pending="Saving..."
      onCancel={close}
      onDone={close}
    >
      <NamesField name="ownTags" label="Tags" values={ownTags} hint="With commas between" />
      <ProseField name="note" label="Note" rows={3} defaultValue={note} />
      <SelectField
        name="caseId"
        label="Case"
        hint="Its ransomware payments go to this case."
        // Its own case may be closed, and so not among those that are offered.
        options={{ '': 'None', ...(caseId && { [caseId]: 'Its present case' }), ...cases }}
        defaultValue={caseId ?? ''}
      />
    </Form>
  );
  return (
    <DialogButton label="Edit" needs={api.cryptoWallets.update} item={wallet}>
      {(close) => (
        <WithCaseOptions organisationId={organisationId}>
          {(cases) => form(cases, close)}
        </WithCaseOptions>
      )}
    </DialogButton>
  );
}
