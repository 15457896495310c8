import {
  formatTime,
  LAST_DAY_OF_MONTH,
  localZoneName,
  WEEKDAYS,
  type MaintenanceWindow,
} from '@parapet/core';
import { useId, useState, type ReactElement } from 'react';
import { InputField, NamesField, SelectField } from '../../../ui/form/fields';
import { TogglesField } from '../../../ui/form/toggles-field';
import { Pair } from '../../../ui/layout';
import { WebsitePicker } from './website-picker';

const REPEAT_LABELS = { never: 'Never', daily: 'Daily', weekly: 'Weekly', monthly: 'Monthly' };

const WEEK = [...WEEKDAYS.slice(1), WEEKDAYS[0]].map((value) => ({
  value,
  label: value.replace(/^./, (first) => first.toUpperCase()),
}));
const MONTH = [
  ...Array.from({ length: 31 }, (_, at) => ({ value: at + 1, label: `${at + 1}` })),
  { value: LAST_DAY_OF_MONTH, label: 'Last' },
];

interface Props {
  window?: MaintenanceWindow;
}

function ZoneField({ zone }: { zone: string }): ReactElement {
  const id = useId();
  return (
    <>
      <InputField name="timeZone" label="Time zone" list={id} defaultValue={zone} />
      <datalist id={id}>
        {Intl.supportedValuesOf('timeZone').map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}

/** A new window starts now, since that is when one is most often wanted in a hurry. */
function Schedule({ window }: Props): ReactElement {
  const [repeat, setRepeat] = useState<string>(window?.repeat ?? 'never');
  const [[today, clock]] = useState(() => formatTime(new Date().toISOString()).split(' '));
  const once = repeat === 'never';
  return (
    <>
      <Pair>
        <SelectField
          name="repeat"
          label="Repeat"
          options={REPEAT_LABELS}
          value={repeat}
          onChange={({ target }) => setRepeat(target.value)}
        />
        <ZoneField zone={window?.timeZone ?? localZoneName()} />
      </Pair>
      {repeat === 'weekly' && (
        <TogglesField name="weekdays" label="On" choices={WEEK} values={window?.weekdays ?? []} />
      )}
      {repeat === 'monthly' && (
        <TogglesField
          name="daysOfMonth"
          label="On"
          choices={MONTH}
          values={window?.daysOfMonth ?? []}
        />
      )}
      <Pair>
        <InputField
          name="date"
          type="date"
          label={once ? 'Date' : 'First day (optional)'}
          required={once}
          defaultValue={window ? (window.date ?? '') : today}
        />
        {!once && (
          <InputField
            name="until"
            type="date"
            label="Last day (optional)"
            required={false}
            defaultValue={window?.until ?? ''}
          />
        )}
      </Pair>
      <Pair>
        <InputField
          name="time"
          type="time"
          label="Start time"
          defaultValue={window?.time ?? clock?.slice(0, 5)}
        />
        <InputField
          name="durationMinutes"
          type="number"
          min={1}
          label="Duration (minutes)"
          defaultValue={window?.durationMinutes ?? 60}
        />
      </Pair>
    </>
  );
}

export function MaintenanceFields({ window }: Props): ReactElement {
  const [everyWebsite, setEveryWebsite] = useState(window?.everyWebsite ?? false);
  return (
    <>
      <InputField
        name="name"
        label="Name"
        placeholder="Database upgrade"
        defaultValue={window?.name}
      />
      <Schedule window={window} />
      <SelectField
        name="everyWebsite"
        label="Covers"
        options={{ false: 'Chosen websites and tags', true: 'Every website, future ones too' }}
        value={`${everyWebsite}`}
        data-json={`${everyWebsite}`}
        onChange={({ target }) => setEveryWebsite(target.value === 'true')}
      />
      {!everyWebsite && (
        <>
          <WebsitePicker name="websiteIds" ids={window?.websiteIds ?? []} />
          <NamesField
            name="tags"
            label="And any with these tags"
            placeholder="production, shop"
            values={window?.tags ?? []}
          />
        </>
      )}
    </>
  );
}
