import { api } from '@parapet/core';
import type { ReactElement } from 'react';
import { InputField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { useSecondFactor } from './second-factor';

export function PassphraseField(): ReactElement {
  return (
    <InputField
      name="password"
      type="password"
      label="Passphrase"
      autoComplete="current-password"
    />
  );
}

/** Username and passphrase, then the code if the user has a second factor. */
export function PassphraseLogin(props: {
  username: string;
  onUsername: (username: string) => void;
  onSignedIn: () => void;
  onCancel?: () => void;
}): ReactElement {
  const secondFactor = useSecondFactor();
  return (
    <Form
      endpoint={api.session.signIn}
      submit="Sign in"
      pending="Verifying..."
      onRefused={secondFactor.onRefused}
      onDone={props.onSignedIn}
      onCancel={props.onCancel}
    >
      <InputField
        name="username"
        label="Username / Agent ID"
        autoComplete="username"
        autoCapitalize="off"
        autoFocus
        value={props.username}
        onChange={({ target }) => {
          secondFactor.forget();
          props.onUsername(target.value);
        }}
      />
      <PassphraseField />
      {secondFactor.field}
    </Form>
  );
}
