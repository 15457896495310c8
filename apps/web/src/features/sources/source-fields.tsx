import { tlpLabel } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, SOURCE_DEFAULTS, TLP_LEVELS, type Source } from '@parapet/core';
import type { ReactElement } from 'react';
import { InputField, NamesField, SelectField, SwitchField } from '../../ui/form/fields';
import { Fold } from '../../ui/form/fold';
import type { Values } from '../../ui/form/read-values';
import { Pair } from '../../ui/layout';

export const SECRET = { type: 'password', autoComplete: 'new-password' };
const OPTIONAL_NUMBER = { type: 'number', required: false };

const TLP_OPTIONS = {
  '': 'None',
  ...Object.fromEntries(TLP_LEVELS.map((level) => [level, tlpLabel(level)])),
};

/** A field that was left empty removes its setting. */
export function sourceBody({ confidence, format, ...values }: Values): Values {
  return {
    username: null,
    tlp: null,
    expiryDays: null,
    ...values,
    confidence: typeof confidence === 'number' ? confidence / 100 : null,
    format: format === 'detect' ? null : format,
  };
}

export function FormatField({ format }: { format?: string | null }): ReactElement {
  const { data: formats = [] } = useCall(api.imports.formats);
  const known = formats.filter(({ holds }) => holds === 'indicators');
  const options = {
    detect: 'Detect it',
    ...(format && { [format]: format }),
    ...Object.fromEntries(known.map(({ id, title }) => [id, title])),
  };
  return (
    <SelectField name="format" label="Format" options={options} defaultValue={format ?? 'detect'} />
  );
}

export function KeyFields({ source }: { source?: Source }): ReactElement {
  return (
    <Pair>
      <InputField
        name="username"
        label="Username"
        required={false}
        defaultValue={source?.username ?? ''}
        hint="For basic authentication."
      />
      <InputField
        name="key"
        label="Key or password"
        required={false}
        placeholder={source?.hasKey ? 'Unchanged' : undefined}
        hint="Stored encrypted."
        {...SECRET}
      />
    </Pair>
  );
}

export function MoreFields({ usual = {} }: { usual?: Partial<Source> }): ReactElement {
  const { intervalMinutes, timeoutSeconds, confidence, tlp, expiryDays, tags, alertOnContext } = {
    ...SOURCE_DEFAULTS,
    ...usual,
  };
  return (
    <Fold title="Schedule and defaults" holds="Interval, confidence, TLP, expiry, tags">
      <Pair>
        <InputField
          name="intervalMinutes"
          label="Fetch every (minutes)"
          type="number"
          defaultValue={intervalMinutes}
        />
        <InputField
          name="timeoutSeconds"
          label="Time limit (seconds)"
          type="number"
          defaultValue={timeoutSeconds}
        />
      </Pair>
      <Pair>
        <InputField
          name="confidence"
          label="Confidence (%)"
          hint="Where the source gives none."
          defaultValue={typeof confidence === 'number' ? Math.round(confidence * 100) : ''}
          {...OPTIONAL_NUMBER}
        />
        <SelectField
          name="tlp"
          label="TLP"
          hint="For what is unmarked."
          options={TLP_OPTIONS}
          defaultValue={tlp ?? ''}
        />
      </Pair>
      <InputField
        name="expiryDays"
        label="Expire after (days)"
        hint="From the last fetch that held an indicator."
        placeholder="Never"
        defaultValue={expiryDays ?? ''}
        {...OPTIONAL_NUMBER}
      />
      <NamesField name="tags" label="Tags" hint="With commas between." values={tags ?? []} />
      <SwitchField
        name="alertOnContext"
        label="Also alert on values given as context"
        defaultChecked={alertOnContext ?? false}
      />
    </Fold>
  );
}
