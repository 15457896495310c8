import { ROUTING_DEFAULTS, SEVERITIES, type Channel, type ChannelKind } from '@parapet/core';
import type { ReactElement } from 'react';
import {
  InputField,
  ListField,
  NamesField,
  ProseField,
  SelectField,
  SwitchField,
} from '../../ui/form/fields';
import { useViewer } from '../../ui/viewer';
import styles from './channel-fields.module.css';

const SEVERITY_OPTIONS = Object.fromEntries(
  SEVERITIES.map((severity) => [severity, `${severity} and above`]),
);

const SECRET = { type: 'password', autoComplete: 'new-password' };

const webhookUrl = (hint: string): ReactElement => (
  <InputField name="url" label="Webhook URL" hint={hint} />
);
const otherServer = (placeholder: string): ReactElement => (
  <InputField name="url" label="Server" required={false} placeholder={placeholder} />
);

export const DESTINATION_FIELDS: Record<ChannelKind, ReactElement> = {
  email: (
    <>
      <InputField
        name="url"
        label="Mail server"
        placeholder="smtp://mail.example.com:587"
        hint="smtps:// for TLS from the start, on port 465."
      />
      <InputField name="username" label="Username" required={false} />
      <InputField name="password" label="Password" required={false} {...SECRET} />
      <InputField name="from" label="From" placeholder="parapet@example.com" />
      <ListField name="to" label="To" hint="One address to a line." values={[]} />
    </>
  ),
  webhook: (
    <>
      {webhookUrl('It receives JSON by POST.')}
      <InputField name="secret" label="Signing secret" hint="16 characters or more." {...SECRET} />
    </>
  ),
  slack: webhookUrl("From your Slack app's Incoming Webhooks."),
  teams: webhookUrl('From a Workflow that posts to a channel when a webhook request is received.'),
  discord: webhookUrl("From the channel's Integrations."),
  telegram: (
    <>
      <InputField name="token" label="Bot token" {...SECRET} />
      <InputField name="chat" label="Chat" hint="Its id, or @name for a public channel." />
      {otherServer('https://api.telegram.org')}
    </>
  ),
  ntfy: (
    <>
      <InputField
        name="topic"
        label="Topic"
        hint="On an open server, whoever knows it can read it."
      />
      <InputField name="token" label="Access token" required={false} {...SECRET} />
      {otherServer('https://ntfy.sh')}
    </>
  ),
  pagerduty: (
    <>
      <InputField
        name="token"
        label="Integration key"
        hint="Of an Events API v2 integration."
        {...SECRET}
      />
      {otherServer('https://events.pagerduty.com')}
    </>
  ),
};

export function RoutingFields({ channel }: { channel?: Channel }): ReactElement {
  const { identity } = useViewer();
  const routing = channel ?? ROUTING_DEFAULTS;
  const ownerId = channel?.organisationId ?? identity.organisation.id;
  const isOperators =
    identity.operator &&
    identity.organisations.some(({ id, operator }) => operator && id === ownerId);
  return (
    <>
      <div className={styles.pair}>
        <SelectField
          name="minSeverity"
          label="Alerts"
          options={SEVERITY_OPTIONS}
          defaultValue={routing.minSeverity}
        />
        <InputField
          name="reminderMinutes"
          label="Remind every (minutes)"
          type="number"
          hint="Until acknowledged. 0 for never."
          defaultValue={routing.reminderMinutes}
        />
      </div>
      <NamesField
        name="detectors"
        label="Only from these detectors"
        placeholder="Every detector"
        hint="With commas between: website-availability, indicator, access.*"
        values={routing.detectors}
      />
      <NamesField
        name="tags"
        label="Only with one of these tags"
        placeholder="Any tag, or none"
        hint="An alert has the tags of its website."
        values={routing.tags}
      />
      <ProseField
        name="filter"
        label="Only those that match"
        rows={1}
        placeholder="not category:certificate"
        defaultValue={routing.filter}
      />
      <SwitchField
        name="recoveries"
        label="Say when an alert closes"
        defaultChecked={routing.recoveries}
      />
      {isOperators && (
        <>
          <SwitchField
            name="everyOrganisation"
            label="Include every client's alerts"
            defaultChecked={routing.everyOrganisation}
          />
          <SwitchField
            name="messages"
            label="Forward contact and support messages"
            defaultChecked={routing.messages}
          />
        </>
      )}
    </>
  );
}
