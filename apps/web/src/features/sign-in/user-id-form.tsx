import { useState, type ReactElement } from 'react';
import { Button } from '../../ui/button';
import { InputField } from '../../ui/form/fields';
import { Notice } from '../../ui/notice';
import styles from './sign-in.module.css';

interface UserIdFormProps {
  label: string;
  value: string;
  /** What to say when nothing was typed. */
  missing: string;
  submit: string;
  busy: boolean;
  failure: string | null;
  onChange: (value: string) => void;
  onSubmit: (userId: string) => void;
  onCancel?: () => void;
}

export function UserIdForm(props: UserIdFormProps): ReactElement {
  const { label, value, missing, submit, busy, failure, onChange, onSubmit, onCancel } = props;
  const [sentEmpty, setSentEmpty] = useState(false);
  const userId = value.trim();
  const error = sentEmpty && !userId ? missing : failure;
  return (
    <form
      noValidate
      className={styles.steps}
      onSubmit={(event) => {
        event.preventDefault();
        setSentEmpty(!userId);
        if (userId) onSubmit(userId);
      }}
    >
      <InputField
        name="polipusUserId"
        label={label}
        hint="Your username."
        autoComplete="username"
        autoCapitalize="off"
        autoFocus
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
      {error && <Notice tone="critical">{error}</Notice>}
      <div className={styles.buttons}>
        {onCancel && <Button onClick={onCancel}>Cancel</Button>}
        <Button type="submit" variant="primary" disabled={busy}>
          {submit}
        </Button>
      </div>
    </form>
  );
}
