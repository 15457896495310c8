import {
  MIN_CHECK_INTERVAL,
  MIN_UPTIME_THRESHOLD,
  WEBSITE_DEFAULTS,
  type Website,
} from '@parapet/core';
import type { ReactElement } from 'react';
import { InputField, ProseField, SwitchField } from '../../ui/form/fields';
import { Pair } from '../../ui/layout';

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

/** The fields of a new website, or of `site`. */
export function WebsiteFields({ site }: { site?: Website }): ReactElement {
  const values = site ?? WEBSITE_DEFAULTS;
  return (
    <>
      <InputField
        name="url"
        type="url"
        label="Website URL"
        placeholder="https://example.com"
        defaultValue={site?.url}
      />
      <InputField name="name" label="Display Name" defaultValue={site?.name} />
      <ProseField
        name="description"
        label="Description (optional)"
        defaultValue={values.description}
      />
      <Pair>
        <InputField
          name="checkInterval"
          type="number"
          min={MIN_CHECK_INTERVAL}
          label="Check interval (seconds)"
          defaultValue={values.checkInterval}
        />
        <ThresholdField value={values.uptimeThreshold} />
      </Pair>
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
      <SwitchField
        name="alertsEnabled"
        label="Alerts"
        hint="Open an alert when checks keep failing"
        defaultChecked={values.alertsEnabled}
      />
    </>
  );
}
