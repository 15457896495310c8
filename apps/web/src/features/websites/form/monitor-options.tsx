import { DNS_RECORD_TYPES, type MonitorType, type WebsiteSettings } from '@parapet/core';
import type { ReactElement } from 'react';
import { InputField, NamesField, SelectField, SwitchField } from '../../../ui/form/fields';
import { Fold } from '../../../ui/form/fold';
import { Pair } from '../../../ui/layout';

export interface OptionsProps {
  values: Omit<WebsiteSettings, 'name'>;
}

export const asOptions = (values: readonly string[]): Record<string, string> =>
  Object.fromEntries(values.map((value) => [value, value]));

export function TagOptions({ values }: OptionsProps): ReactElement {
  return (
    <Fold title="Tags" holds={values.tags.join(', ') || 'For filters, maintenance and routing'}>
      <NamesField
        name="tags"
        label="Tags, with commas between"
        placeholder="production, shop"
        values={values.tags}
      />
    </Fold>
  );
}

export function DnsOptions({ values }: OptionsProps): ReactElement {
  return (
    <>
      <Pair>
        <SelectField
          name="dnsRecordType"
          label="Record type"
          options={asOptions(DNS_RECORD_TYPES)}
          defaultValue={values.dnsRecordType}
        />
        <InputField
          name="dnsServer"
          label="DNS server (optional)"
          placeholder="The system's own"
          required={false}
          defaultValue={values.dnsServer}
        />
      </Pair>
      <InputField
        name="dnsExpected"
        label="Expected record (optional)"
        hint="The check fails unless this is among the answers"
        required={false}
        defaultValue={values.dnsExpected}
      />
    </>
  );
}

export function RetryOptions({ values, type }: OptionsProps & { type: MonitorType }): ReactElement {
  const calls = type !== 'push';
  return (
    <Fold
      title="Retries and limits"
      holds={calls ? 'Time-out, latency, IP family, reference' : 'Grace, latency'}
    >
      <Pair>
        <InputField
          name="failuresBeforeAlert"
          type="number"
          min={1}
          label="Failures before an alert"
          hint="In a row; then it counts as down"
          defaultValue={values.failuresBeforeAlert}
        />
        <InputField
          name="retryInterval"
          type="number"
          min={10}
          label="Retry after (seconds)"
          defaultValue={values.retryInterval}
        />
      </Pair>
      <Pair>
        <InputField
          name="timeout"
          type="number"
          min={1}
          label={calls ? 'Time-out (seconds)' : 'Grace (seconds)'}
          hint={calls ? undefined : 'How late a call may be'}
          defaultValue={values.timeout}
        />
        <InputField
          name="latencyLimit"
          type="number"
          min={1}
          label="Latency limit (ms)"
          placeholder="None"
          hint="A slower answer fails the check"
          required={false}
          defaultValue={values.latencyLimit ?? undefined}
        />
      </Pair>
      {calls && (
        <>
          <SelectField
            name="ipFamily"
            label="IP family"
            options={{ any: 'Either', ipv4: 'IPv4 only', ipv6: 'IPv6 only' }}
            defaultValue={values.ipFamily}
          />
          <SwitchField
            name="reference"
            label="Use as a reference"
            hint="For a site that is always up: while no reference can be reached, Parapet blames its own connection, and counts other unreachable sites as unknown, not down."
            defaultChecked={values.reference}
          />
        </>
      )}
    </Fold>
  );
}
