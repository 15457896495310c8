import { ApiError, type CallInput } from '@parapet/api-client';
import { useWrite } from '@parapet/api-client/react';
import {
  fieldErrors,
  messageOf,
  type Endpoint,
  type FieldErrors,
  type ResponseOf,
} from '@parapet/core';
import { createContext, useState, type ReactElement, type ReactNode } from 'react';
import type { ZodType } from 'zod';
import { Button } from '../button';
import { Notice } from '../notice';
import styles from './form.module.css';

export const FieldErrorsContext = createContext<FieldErrors>({});

const fieldOf = (path: string): string | undefined => path.split('.')[0];

/** A field's first error, or that of one of its items. */
export function errorOf(errors: FieldErrors, name: string): string | undefined {
  return Object.entries(errors).find(([path]) => fieldOf(path) === name)?.[1][0];
}

type Values = Record<string, unknown>;

function readValues(form: HTMLFormElement): Values {
  const values: Values = {};
  for (const control of form.querySelectorAll<HTMLInputElement>('[name]')) {
    const { name, type, value, required, validity } = control;
    if (type === 'checkbox') values[name] = control.checked;
    else if ('list' in control.dataset) values[name] = value.split(/[\s,]+/).filter(Boolean);
    else if (value === '' && !required && !validity.badInput && type !== 'textarea') continue;
    else values[name] = type === 'number' ? control.valueAsNumber : value;
  }
  return values;
}

interface FormProps<E extends Endpoint> {
  /** Its body's schema checks the fields, by name, before anything is sent. */
  endpoint: E;
  params?: Record<string, string>;
  /** Parts of the body that nobody types. */
  fixed?: Values;
  /** A rule of the form alone, such as two fields that must agree. */
  check?: (values: Values) => FieldErrors;
  submit: string;
  /** The button's label while the server works. */
  pending: string;
  /** The fields and the button share a line. */
  inline?: boolean;
  onDone: (response: ResponseOf<E>) => void;
  onCancel?: () => void;
  children: ReactNode;
}

/** A form for one endpoint. Errors appear by their fields, and what was typed is always kept. */
export function Form<E extends Endpoint & { body: ZodType }>(props: FormProps<E>): ReactElement {
  const { endpoint, params, fixed, check, submit, pending, inline, onDone, onCancel } = props;
  const write = useWrite(endpoint);
  const [errors, setErrors] = useState<FieldErrors>({});
  const [failure, setFailure] = useState('');

  function refuse(form: HTMLFormElement, byField: FieldErrors, message: string): void {
    const controls = [...form.querySelectorAll<HTMLInputElement>('[name]')];
    const firstWrong = controls.find(({ name }) => errorOf(byField, name));
    setErrors(byField);
    setFailure(firstWrong ? '' : message);
    firstWrong?.focus();
  }

  function forgive(name: string | null): void {
    setErrors((all) =>
      Object.fromEntries(Object.entries(all).filter(([path]) => fieldOf(path) !== name)),
    );
  }

  async function send(form: HTMLFormElement): Promise<void> {
    const values = { ...readValues(form), ...fixed };
    const parsed = endpoint.body.safeParse(values);
    const wrong = { ...check?.(values), ...(parsed.error && fieldErrors(parsed.error, 'form')) };
    const messages = Object.values(wrong).flat();
    refuse(form, wrong, messages.join('. '));
    if (messages.length > 0) return;
    try {
      onDone(await write.mutateAsync({ params, body: parsed.data } as unknown as CallInput<E>));
    } catch (error) {
      refuse(form, error instanceof ApiError ? error.errors : {}, messageOf(error));
    }
  }

  return (
    <form
      noValidate
      className={styles.form}
      data-inline={inline}
      onChange={({ target }) => forgive(target.getAttribute('name'))}
      onSubmit={(event) => {
        event.preventDefault();
        void send(event.currentTarget);
      }}
    >
      <FieldErrorsContext value={errors}>{props.children}</FieldErrorsContext>
      {failure && <Notice tone="critical">{failure}</Notice>}
      <div className={styles.buttons}>
        {onCancel && <Button onClick={onCancel}>Cancel</Button>}
        <Button type="submit" variant={inline ? 'plain' : 'primary'} disabled={write.isPending}>
          {write.isPending ? pending : submit}
        </Button>
      </div>
    </form>
  );
}
