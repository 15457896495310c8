import { ApiError, type CallInput } from '@parapet/api-client';
import { useWrite } from '@parapet/api-client/react';
import {
  fieldErrors,
  messageOf,
  withSchemas,
  type Endpoint,
  type FieldErrors,
  type ResponseOf,
} from '@parapet/core';
import { createContext, useState, type ReactElement, type ReactNode } from 'react';
import type { ZodType } from 'zod';
import { Button } from '../button';
import { Notice } from '../notice';
import { needsSignInAgain, SignInAgain } from '../sign-in-again';
import styles from './form.module.css';
import { readValues, type Values } from './read-values';

export const FieldErrorsContext = createContext<FieldErrors>({});

const fieldOf = (path: string): string | undefined => path.split('.')[0];

/** A field's first error, or that of one of its items. */
export function errorOf(errors: FieldErrors, name: string): string | undefined {
  return Object.entries(errors).find(([path]) => fieldOf(path) === name)?.[1][0];
}

function Refusal({ error }: { error: unknown }): ReactElement {
  return (
    <div className={styles.refusal}>
      {messageOf(error)}
      {needsSignInAgain(error) && <SignInAgain />}
    </div>
  );
}

interface FormProps<E extends Endpoint> {
  /** Its body's schema checks the fields, by name, before anything is sent. */
  endpoint: E;
  params?: Record<string, string>;
  /** Parts of the body that nobody types. */
  fixed?: Values;
  /** Turns what was typed into the body, where the two differ. */
  prepare?: (values: Values) => Values;
  /** A rule of the form alone, such as two fields that must agree. */
  check?: (values: Values) => FieldErrors;
  /** Parts of the body that take time to get, such as a passkey's answer. Runs once `check` passes. */
  gather?: (values: Values) => Promise<Values>;
  submit: string;
  /** The button's label while the server works. */
  pending: string;
  /** The fields and the button share a line. */
  inline?: boolean;
  /** It may outgrow its dialog, so its buttons stay in view. */
  long?: boolean;
  onDone: (response: ResponseOf<E>) => void;
  /** Sees a failure first. True means that it was dealt with, and the form says nothing. */
  onRefused?: (error: unknown) => boolean;
  onCancel?: () => void;
  children: ReactNode;
}

/** A form for one endpoint. Errors appear by their fields, and what was typed is always kept. */
export function Form<E extends Endpoint & { body: ZodType }>(props: FormProps<E>): ReactElement {
  const { endpoint, params, fixed, check, submit, pending, inline, onDone, onCancel } = props;
  const write = useWrite(endpoint);
  const [errors, setErrors] = useState<FieldErrors>({});
  const [failure, setFailure] = useState<ReactNode>(null);
  const [busy, setBusy] = useState(false);

  function refuse(form: HTMLFormElement, byField: FieldErrors, message: ReactNode): void {
    const controls = [...form.querySelectorAll<HTMLInputElement>('[name]')];
    const wrong = controls.filter(({ name }) => errorOf(byField, name));
    for (const control of wrong) control.closest('details')?.setAttribute('open', '');
    setErrors(byField);
    setFailure(wrong.length > 0 ? null : message);
    wrong[0]?.focus();
  }

  function forgive(name?: string | null): void {
    setErrors((all) =>
      Object.fromEntries(Object.entries(all).filter(([path]) => fieldOf(path) !== name)),
    );
  }

  async function send(form: HTMLFormElement): Promise<void> {
    const values = { ...readValues(form), ...fixed };
    const broken = check?.(values) ?? {};
    const gathered = Object.keys(broken).length === 0 ? await props.gather?.(values) : {};
    const schema = withSchemas(endpoint).body;
    const parsed = schema.safeParse({ ...(props.prepare?.(values) ?? values), ...gathered });
    const wrong = { ...broken, ...(parsed.error && fieldErrors(parsed.error, 'form')) };
    const messages = Object.values(wrong).flat();
    refuse(form, wrong, messages.join('. '));
    if (messages.length > 0) return;
    onDone(await write.mutateAsync({ params, body: parsed.data } as unknown as CallInput<E>));
  }

  async function attempt(form: HTMLFormElement): Promise<void> {
    setBusy(true);
    try {
      await send(form);
    } catch (error) {
      if (props.onRefused?.(error)) return;
      refuse(form, error instanceof ApiError ? error.errors : {}, <Refusal error={error} />);
    } finally {
      setBusy(false);
    }
  }

  return (
    <form
      noValidate
      className={styles.form}
      data-inline={inline}
      data-long={props.long}
      onChange={({ target }) => forgive(target.closest('[name]')?.getAttribute('name'))}
      onSubmit={(event) => {
        event.preventDefault();
        void attempt(event.currentTarget);
      }}
    >
      <FieldErrorsContext value={errors}>{props.children}</FieldErrorsContext>
      {failure && <Notice tone="critical">{failure}</Notice>}
      <div className={styles.buttons}>
        {onCancel && <Button onClick={onCancel}>Cancel</Button>}
        <Button type="submit" variant={inline ? 'plain' : 'primary'} disabled={busy}>
          {busy ? pending : submit}
        </Button>
      </div>
    </form>
  );
}
