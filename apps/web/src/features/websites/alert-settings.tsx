import { websitesView } from '@parapet/api-client';
import { api, pluralise, type Website } from '@parapet/core';
import type { ReactElement } from 'react';
import { InputField, SwitchField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { ListFrame } from '../../ui/list/list-frame';
import { useList } from '../../ui/list/use-list';
import { RowItem, Rows } from '../../ui/rows';
import { toast } from '../../ui/toast';
import { useMay } from '../../ui/viewer';
import { AddWebsiteButton } from './website-buttons';
import { ThresholdField } from './form/website-fields';
import { targetText } from './target-text';

function policy({ alertsEnabled, failuresBeforeAlert, uptimeThreshold }: Website): string {
  return alertsEnabled
    ? `Alerts after ${pluralise(failuresBeforeAlert, 'failure')} in a row. Uptime threshold ${uptimeThreshold}%.`
    : 'Alerts are off. Checks are still logged.';
}

function PolicyForm({ site }: { site: Website }): ReactElement {
  return (
    <Form
      inline
      endpoint={api.websites.update}
      params={{ id: site.id }}
      submit="Save"
      pending="Saving..."
      onDone={({ name }) => toast({ title: `Saved the alert settings of ${name}` })}
    >
      <SwitchField
        stacked
        key={`${site.alertsEnabled}`}
        name="alertsEnabled"
        label="Alerts"
        defaultChecked={site.alertsEnabled}
      />
      <InputField
        name="failuresBeforeAlert"
        type="number"
        min={1}
        label="Failures before an alert"
        defaultValue={site.failuresBeforeAlert}
      />
      <ThresholdField value={site.uptimeThreshold} />
    </Form>
  );
}

export function AlertSettings(): ReactElement {
  const may = useMay();
  const editable = (site: Website): boolean => may(api.websites.update, site);
  return (
    <ListFrame
      list={useList(websitesView, { pageSize: 25 })}
      example="alertsEnabled:false"
      emptyAction={<AddWebsiteButton />}
    >
      {(sites) => (
        <Rows>
          {sites.map((site) => (
            <RowItem
              key={site.id}
              title={site.name}
              detail={editable(site) ? <code>{targetText(site)}</code> : policy(site)}
              after={editable(site) && <PolicyForm site={site} />}
            />
          ))}
        </Rows>
      )}
    </ListFrame>
  );
}
