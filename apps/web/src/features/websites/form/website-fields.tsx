import {
  MIN_CHECK_INTERVAL,
  MIN_UPTIME_THRESHOLD,
  MONITOR_TYPES,
  WEBSITE_DEFAULTS,
  type MonitorType,
  type Website,
} from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { InputField, ProseField, SwitchField } from '../../../ui/form/fields';
import { Pair } from '../../../ui/layout';
import { Segments } from '../../../ui/segments';
import { HttpOptions } from './http-options';
import { DnsOptions, RetryOptions, TagOptions } from './monitor-options';

const TYPE_LABELS = { http: 'HTTP', tcp: 'TCP port', dns: 'DNS record', push: 'Push' };
const TYPES = MONITOR_TYPES.map((id) => ({ id, label: TYPE_LABELS[id] }));

const TARGETS = {
  http: { label: 'Website URL', type: 'url', placeholder: 'https://example.com' },
  tcp: { label: 'Host and port', placeholder: 'db.example.com:5432' },
  dns: { label: 'Name to look up', placeholder: 'example.com' },
};

export function ThresholdField({ value }: { value: number }): ReactElement {
  return (
    <InputField
      name="uptimeThreshold"
      type="number"
      step="any"
      min={MIN_UPTIME_THRESHOLD}
      max={100}
      label="Uptime threshold (%)"
      defaultValue={value}
    />
  );
}

/** The fields of a new website, or of `site`: the few that matter first, and the rest folded. */
export function WebsiteFields({ site }: { site?: Website }): ReactElement {
  const values = site ?? WEBSITE_DEFAULTS;
  const [type, setType] = useState(values.type);
  return (
    <>
      <Segments
        label="Type"
        choices={TYPES}
        value={type}
        onChange={(id) => setType(id as MonitorType)}
      />
      {type !== 'push' && (
        <InputField
          name="url"
          autoFocus
          spellCheck={false}
          {...TARGETS[type]}
          defaultValue={site?.url}
        />
      )}
      <InputField
        name="name"
        autoFocus={type === 'push'}
        label="Display Name"
        defaultValue={site?.name}
      />
      <input type="hidden" name="type" value={type} />
      {type === 'dns' && <DnsOptions values={values} />}
      <ProseField
        name="description"
        label="Description (optional)"
        rows={1}
        defaultValue={values.description}
      />
      <Pair>
        <InputField
          name="checkInterval"
          type="number"
          min={MIN_CHECK_INTERVAL}
          label="Check interval (seconds)"
          hint={type === 'push' ? 'How often your job calls Parapet' : undefined}
          defaultValue={values.checkInterval}
        />
        <ThresholdField value={values.uptimeThreshold} />
      </Pair>
      {type === 'http' && (
        <>
          <SwitchField
            name="sslMonitoring"
            label="SSL monitoring"
            hint="Check the certificate and when it expires"
            defaultChecked={values.sslMonitoring}
          />
          <SwitchField
            name="securityScanning"
            label="Security vulnerability scanning"
            hint="Grade the security headers"
            defaultChecked={values.securityScanning}
          />
        </>
      )}
      <SwitchField
        name="alertsEnabled"
        label="Alerts"
        hint="Open an alert when checks keep failing"
        defaultChecked={values.alertsEnabled}
      />
      <TagOptions values={values} />
      {type === 'http' && <HttpOptions values={values} />}
      <RetryOptions values={values} type={type} />
    </>
  );
}
