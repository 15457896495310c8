import {
  addressLabelsView,
  LABEL_KIND_NAMES,
  labelledSentence,
  refuseWalletSecrets,
} from '@parapet/api-client';
import { api } from '@parapet/core';
import { Tag } from 'lucide-react';
import type { ReactElement } from 'react';
import { DialogButton } from '../../ui/dialog-button';
import { InputField, SelectField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { ViewList } from '../../ui/list/view-list';
import { toast } from '../../ui/toast';

export function LabelButton(props: { address?: string; small?: boolean }): ReactElement {
  const { address, small } = props;
  return (
    <DialogButton
      small={small}
      icon={Tag}
      label={address ? 'Label' : 'Add Label'}
      description="It takes the place of any label that the address has."
      needs={api.addressLabels.set}
    >
      {(close) => (
        <Form
          endpoint={api.addressLabels.set}
          gather={(values) => refuseWalletSecrets(values).then(() => ({}))}
          submit="Save"
          pending="Saving..."
          onCancel={close}
          onDone={(label) => {
            toast({ title: labelledSentence(label) });
            close();
          }}
        >
          <InputField name="name" label="Name" hint="Of the exchange, mixer or ransomware family" />
          <SelectField name="kind" label="Kind" options={LABEL_KIND_NAMES} />
          <InputField name="address" label="Address" spellCheck={false} defaultValue={address} />
        </Form>
      )}
    </DialogButton>
  );
}

export function Labels(): ReactElement {
  return (
    <ViewList
      view={addressLabelsView}
      noun="Label"
      example="kind:mixer"
      toolbar={<LabelButton />}
    />
  );
}
