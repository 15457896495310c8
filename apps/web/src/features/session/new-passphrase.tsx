import { MIN_PASSWORD_LENGTH, type FieldErrors } from '@parapet/core';
import type { ReactElement } from 'react';
import { InputField } from '../../ui/form/fields';

export function passphrasesAgree(values: Record<string, unknown>): FieldErrors {
  return values['password'] === values['repeated'] ? {} : { repeated: ['The passphrases differ'] };
}

export function NewPassphraseFields({ label = 'Passphrase' }: { label?: string }): ReactElement {
  return (
    <>
      <InputField
        name="password"
        type="password"
        autoComplete="new-password"
        label={label}
        hint={`At least ${MIN_PASSWORD_LENGTH} characters. A few unrelated words work well.`}
      />
      <InputField name="repeated" type="password" autoComplete="new-password" label="Repeat it" />
    </>
  );
}
