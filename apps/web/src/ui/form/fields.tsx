import { use, useId, type ComponentProps, type ReactElement, type ReactNode } from 'react';
import styles from './fields.module.css';
import { errorOf, FieldErrorsContext } from './form';

interface Labelled {
  /** The key in the endpoint's body. */
  name: string;
  label: string;
  hint?: string;
}

interface ControlProps {
  id: string;
  name: string;
  className?: string;
  'aria-invalid': boolean;
  'aria-describedby'?: string;
}

function Field(
  props: Labelled & { className?: string; children: (control: ControlProps) => ReactNode },
): ReactElement {
  const { name, label, hint, className = styles.field, children } = props;
  const id = useId();
  const error = errorOf(use(FieldErrorsContext), name);
  const note = error ?? hint;
  return (
    <div className={className}>
      <label htmlFor={id}>{label}</label>
      {children({
        id,
        name,
        className: styles.control,
        'aria-invalid': !!error,
        'aria-describedby': note && `${id}-note`,
      })}
      {note && (
        <p id={`${id}-note`} className={error ? styles.error : styles.hint}>
          {note}
        </p>
      )}
    </div>
  );
}

/** Text or, with `type="number"`, a number. Left empty, one that is not `required` is not sent. */
export function InputField(props: Labelled & ComponentProps<'input'>): ReactElement {
  const { name, label, hint, ...input } = props;
  return (
    <Field name={name} label={label} hint={hint}>
      {(control) => <input required autoComplete="off" {...control} {...input} />}
    </Field>
  );
}

export function ProseField(props: Labelled & ComponentProps<'textarea'>): ReactElement {
  const { name, label, hint, ...textarea } = props;
  return (
    <Field name={name} label={label} hint={hint}>
      {(control) => <textarea rows={2} {...control} {...textarea} />}
    </Field>
  );
}

/** Several values, one to a line. */
export function ListField({ values, ...field }: Labelled & { values: string[] }): ReactElement {
  return <ProseField {...field} data-list rows={4} defaultValue={values.join('\n')} />;
}

/** A few short values on one line, with commas between. They may hold spaces. */
export function NamesField(
  props: Labelled & { values: string[]; placeholder?: string },
): ReactElement {
  const { values, ...field } = props;
  return (
    <InputField
      {...field}
      data-names={JSON.stringify(values)}
      required={false}
      defaultValue={values.join(', ')}
    />
  );
}

export function SelectField(
  props: Labelled & { options: Record<string, string> } & ComponentProps<'select'>,
): ReactElement {
  const { options, name, label, hint, ...select } = props;
  return (
    <Field name={name} label={label} hint={hint}>
      {(control) => (
        <select {...control} {...select}>
          {Object.entries(options).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** With `stacked`, the label is above the switch, as it is for other fields. */
export function SwitchField(
  props: Labelled & { defaultChecked: boolean; stacked?: boolean },
): ReactElement {
  const { defaultChecked, stacked, ...field } = props;
  return (
    <Field {...field} className={stacked ? styles.field : styles.switchField}>
      {(control) => (
        <input
          {...control}
          type="checkbox"
          role="switch"
          className={styles.switch}
          defaultChecked={defaultChecked}
        />
      )}
    </Field>
  );
}
