import {
  HIDDEN,
  HTTP_METHODS,
  JSON_OPERATORS,
  MAX_HEADERS,
  MAX_JSON_CONDITIONS,
} from '@parapet/core';
import { useState, type ReactElement } from 'react';
import {
  InputField,
  NamesField,
  ProseField,
  SelectField,
  SwitchField,
} from '../../../ui/form/fields';
import { Fold } from '../../../ui/form/fold';
import { RowsField } from '../../../ui/form/rows-field';
import { Pair } from '../../../ui/layout';
import { asOptions, type OptionsProps } from './monitor-options';

const keptHint = (...shown: string[]): string | undefined =>
  shown.includes(HIDDEN) ? `Leave ${HIDDEN} as it is to keep the stored secret` : undefined;

function Authentication({ values }: OptionsProps): ReactElement {
  const [method, setMethod] = useState<string>(values.authMethod);
  const stored = method === values.authMethod ? values.authSecret : '';
  return (
    <>
      <SelectField
        name="authMethod"
        label="Authentication"
        options={{ none: 'None', basic: 'Basic', bearer: 'Bearer token' }}
        value={method}
        onChange={({ target }) => setMethod(target.value)}
      />
      {method !== 'none' && (
        <Pair>
          {method === 'basic' && (
            <InputField name="authUser" label="User" defaultValue={values.authUser} />
          )}
          <InputField
            key={method}
            name="authSecret"
            type="password"
            autoComplete="new-password"
            label={method === 'basic' ? 'Password' : 'Token'}
            hint={stored ? 'Leave it as it is to keep the stored one' : undefined}
            defaultValue={stored}
          />
        </Pair>
      )}
    </>
  );
}

function Request({ values }: OptionsProps): ReactElement {
  const [headers, setHeaders] = useState(() =>
    Object.entries(values.headers).map(([name, value]) => ({ name, value })),
  );
  return (
    <Fold title="Request" holds="Method, authentication, headers, body">
      <Pair>
        <SelectField
          name="method"
          label="Method"
          options={asOptions(HTTP_METHODS)}
          defaultValue={values.method}
        />
        <InputField
          name="maxRedirects"
          type="number"
          min={0}
          label="Redirects to follow"
          defaultValue={values.maxRedirects}
        />
      </Pair>
      <Authentication values={values} />
      <RowsField
        name="headers"
        label="Headers"
        noun="header"
        hint={keptHint(...Object.values(values.headers))}
        most={MAX_HEADERS}
        parts={{ name: 'Name', value: 'Value' }}
        rows={headers}
        onChange={setHeaders}
      />
      <ProseField
        name="body"
        label="Body"
        spellCheck={false}
        hint={keptHint(values.body)}
        defaultValue={values.body}
      />
    </Fold>
  );
}

function Answer({ values }: OptionsProps): ReactElement {
  const [conditions, setConditions] = useState(() =>
    values.jsonConditions.map(({ path, operator, value }) => ({
      path,
      operator: `${operator}`,
      value: `${value}`,
    })),
  );
  return (
    <Fold title="Expected answer" holds="Statuses, keywords, JSON">
      <NamesField
        name="acceptedStatuses"
        label="Accepted statuses"
        hint="Such as 200-299, 401"
        values={values.acceptedStatuses}
      />
      <Pair>
        <InputField
          name="keyword"
          label="Must contain"
          required={false}
          defaultValue={values.keyword}
        />
        <InputField
          name="absentKeyword"
          label="Must not contain"
          required={false}
          defaultValue={values.absentKeyword}
        />
      </Pair>
      <RowsField
        name="jsonConditions"
        label="JSON conditions"
        noun="condition"
        hint="Such as $.database.status == ok. All must hold."
        most={MAX_JSON_CONDITIONS}
        parts={{ path: 'Path', operator: 'Operator', value: 'Value' }}
        choices={{ operator: JSON_OPERATORS }}
        rows={conditions}
        onChange={setConditions}
      />
    </Fold>
  );
}

export function HttpOptions({ values }: OptionsProps): ReactElement {
  return (
    <>
      <Request values={values} />
      <Answer values={values} />
      <Fold title="Certificate trust" holds="Verification, a private authority">
        <SwitchField
          name="verifyTls"
          label="Verify the certificate"
          hint="Fail the check when it is untrusted, expired or for another host"
          defaultChecked={values.verifyTls}
        />
        <ProseField
          name="caCertificate"
          label="Private authority (PEM)"
          placeholder="-----BEGIN CERTIFICATE-----"
          hint="When given, it is the only authority trusted for this host"
          rows={3}
          spellCheck={false}
          defaultValue={values.caCertificate}
        />
      </Fold>
    </>
  );
}
