import { channelsView, deliveriesView } from '@parapet/api-client';
import { api, CHANNEL_LABELS, type Channel, type ChannelKind } from '@parapet/core';
import { Plus } from 'lucide-react';
import { Fragment, useState, type ReactElement } from 'react';
import { DialogButton } from '../../ui/dialog-button';
import { InputField, SelectField, SwitchField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { Section, Sections } from '../../ui/layout';
import { ViewList } from '../../ui/list/view-list';
import { Notice } from '../../ui/notice';
import { toast } from '../../ui/toast';
import { DESTINATION_FIELDS, RoutingFields } from './channel-fields';

function AddChannel({ close }: { close: () => void }): ReactElement {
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

function EditChannel({ channel }: { channel: Channel }): ReactElement {
  return (
    <Form
      endpoint={api.channels.update}
      params={{ id: channel.id }}
      submit="Save"
      pending="Saving..."
      onDone={({ name }) => toast({ title: `Saved ${name}` })}
    >
      {channel.lastError && <Notice tone="critical">{channel.lastError}</Notice>}
      <InputField
        name="name"
        label="Name"
        defaultValue={channel.name}
        hint={`${CHANNEL_LABELS[channel.kind]}, at ${channel.host}`}
      />
      <SwitchField name="enabled" label="Enabled" defaultChecked={channel.enabled} />
      <RoutingFields channel={channel} />
    </Form>
  );
}

export function Notifications(): ReactElement {
  return (
    <Sections>
      <Section title="Channels">
        <ViewList
          view={channelsView}
          noun="Channel"
          details={(channel) => <EditChannel key={channel.id} channel={channel} />}
          example="kind:slack"
          toolbar={
            <DialogButton
              label="Add Channel"
              description="Its address and keys are stored encrypted, and not shown again."
              icon={Plus}
              needs={api.channels.create}
            >
              {(close) => <AddChannel close={close} />}
            </DialogButton>
          }
        />
      </Section>
      <Section title="Deliveries">
        <ViewList
          view={deliveriesView}
          noun="Delivery"
          prefix="deliveries-"
          example="status:failed"
        />
      </Section>
    </Sections>
  );
}
