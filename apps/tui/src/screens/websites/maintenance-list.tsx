import { maintenanceSettingsOf, maintenanceWindowsView } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import {
  api,
  LAST_DAY_OF_MONTH,
  localZoneName,
  mayCall,
  quoteQueryValue,
  REPEATS,
  type MaintenanceSettings,
  type MaintenanceWindow,
} from '@parapet/core';
import type { ReactElement } from 'react';
import { maintenanceDetails } from '../../details/maintenance';
import { DetailsPanel, type DetailsProps } from '../../ui/details-panel';
import {
  choiceField,
  listField,
  numberField,
  optionalField,
  switchField,
  textField,
  type Field,
  type FormSpec,
  type FormValues,
} from '../../ui/form-fields';
import { bind, type Binding } from '../../ui/keys/key-table';
import { ListBrowser } from '../../ui/list-browser';
import { useShell } from '../../ui/shell-context';
import type { ScreenProps } from '../../ui/space';
import { useRowKeys } from '../../ui/use-row-keys';
import { TAGS_FIELD } from './site-form';

const { create, update, list } = api.maintenanceWindows;

function fields({ repeat, everyWebsite }: FormValues): Field[] {
  return [
    textField('name', 'Name'),
    choiceField('repeat', 'Repeat', REPEATS),
    repeat === 'weekly' && listField('weekdays', 'Weekdays', 'such as sat, sun'),
    repeat === 'monthly' &&
      listField('daysOfMonth', 'Days', `${LAST_DAY_OF_MONTH} is the last`, true),
    optionalField('date', repeat === 'never' ? 'Date' : 'First day', 'such as 2027-03-28'),
    repeat !== 'never' && optionalField('until', 'Last day', 'empty for none'),
    textField('time', 'Starts at', 'such as 02:30'),
    numberField('durationMinutes', 'Lasts', 'minutes'),
    textField('timeZone', 'Time zone', 'such as Europe/Berlin'),
    switchField('everyWebsite', 'Every website'),
    !everyWebsite && { ...TAGS_FIELD, label: 'Websites tagged' },
  ].filter((field) => field !== false);
}

function windowForm(window?: MaintenanceWindow): FormSpec {
  const initial = window
    ? maintenanceSettingsOf(window)
    : { repeat: 'never', durationMinutes: 60, timeZone: localZoneName(), everyWebsite: true };
  return {
    title: window ? `Edit ${window.name}` : 'Plan a maintenance window',
    endpoint: create,
    initial,
    fields,
    async save(client, changes) {
      const body = { ...initial, ...changes } as MaintenanceSettings;
      const saved = await (window
        ? client.call(update, { params: { id: window.id }, body })
        : client.call(create, { body }));
      return `Saved ${saved.name}`;
    },
  };
}

function WindowDetails({ item, ...place }: DetailsProps<MaintenanceWindow>): ReactElement {
  const window =
    useCall(list, { query: { q: `id:${quoteQueryValue(item.id)}` } }).data?.[0] ?? item;
  const keys = useRowKeys(maintenanceWindowsView, window);
  return (
    <DetailsPanel title="Maintenance" details={maintenanceDetails(window)} keys={keys} {...place} />
  );
}

export function MaintenanceList({ size }: ScreenProps): ReactElement {
  const { identity, fill } = useShell();
  const keys = ({ item }: { item?: MaintenanceWindow }): Binding[] => [
    bind('add', () => fill(windowForm())),
    ...(item ? [bind('edit', () => fill(windowForm(item)))] : []),
  ];
  return (
    <ListBrowser
      view={maintenanceWindowsView}
      keys={mayCall(identity, create) ? keys : []}
      Details={WindowDetails}
      size={size}
    />
  );
}
