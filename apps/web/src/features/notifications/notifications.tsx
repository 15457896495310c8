import { channelsView, deliveriesView } from '@parapet/api-client';
import { api, CHANNEL_LABELS, type Channel } from '@parapet/core';
import type { ReactElement } from 'react';
import { InputField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { Section, Sections } from '../../ui/layout';
import { ViewList } from '../../ui/list/view-list';
import { Notice } from '../../ui/notice';
import { toast } from '../../ui/toast';
import { AddChannelButton } from './add-channel';
import { RoutingFields } from './channel-fields';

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
          toolbar={<AddChannelButton />}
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
