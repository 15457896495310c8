import { api, CHANNEL_LABELS, type ChannelKind } from '@parapet/core';
import { Fragment, useState, type ReactElement } from 'react';
import { InputField, SelectField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { toast } from '../../ui/toast';
import { DESTINATION_FIELDS, RoutingFields } from './channel-fields';

export default function NewChannelForm({ close }: { close: () => void }): ReactElement {
  const [kind, setKind] = useState<ChannelKind>('slack');
  return (
    <Form
      endpoint={api.channels.create}
      submit="Add Channel"
      pending="Adding..."
      onCancel={close}
      onDone={({ name }) => {
        close();
        toast({ title: `Added ${name}`, description: 'Open it to send a test.' });
      }}
    >
      <SelectField
        name="kind"
        label="Kind"
        options={CHANNEL_LABELS}
        defaultValue={kind}
        onChange={({ target }) => setKind(target.value as ChannelKind)}
      />
      <InputField name="name" label="Name" required={false} placeholder={CHANNEL_LABELS[kind]} />
      <Fragment key={kind}>{DESTINATION_FIELDS[kind]}</Fragment>
      <RoutingFields />
    </Form>
  );
}
