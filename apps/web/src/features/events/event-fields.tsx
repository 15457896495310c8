import { EVENT_FIELDS, quoteQueryValue, type FieldValue, type SecurityEvent } from '@parapet/core';
import { Copy, ListMinus, ListPlus } from 'lucide-react';
import type { ReactElement } from 'react';
import { IconButton } from '../../ui/button';
import { copy } from '../../ui/copy';
import { Observable } from '../../ui/observable';
import styles from './events.module.css';

const OBSERVABLE_FIELD =
  /\.(ip|domain|ja[34])$|\.hash\.|^(user|host|dns\.question)\.name$|server_name$/;

type Scalar = string | number | boolean;

function scalarsOf(value: FieldValue | undefined): Scalar[] {
  return [value].flat().filter((item) => item !== null && item !== undefined);
}

interface EventFieldsProps {
  event: SecurityEvent;
  /** Given a condition such as `not url.path:"/"`, narrows a hunt by it. */
  onPivot: (condition: string) => void;
}

function Value(props: {
  field: string;
  value: Scalar;
  onPivot: EventFieldsProps['onPivot'];
}): ReactElement {
  const { field, value, onPivot } = props;
  const text = String(value);
  const condition = `${quoteQueryValue(field)}:${quoteQueryValue(value)}`;
  return (
    <dd>
      {OBSERVABLE_FIELD.test(field) ? <Observable value={text} /> : <code>{text}</code>}
      <span className={styles.pivots}>
        <IconButton
          small
          icon={ListPlus}
          label={`Hunt with this ${field}`}
          onClick={() => onPivot(condition)}
        />
        <IconButton
          small
          icon={ListMinus}
          label={`Hunt without this ${field}`}
          onClick={() => onPivot(`not ${condition}`)}
        />
        <IconButton small icon={Copy} label={`Copy ${field}`} onClick={() => copy(text)} />
      </span>
    </dd>
  );
}

/** Every field of an event: the common ones first, then the record's own. */
export function EventFields({ event, onPivot }: EventFieldsProps): ReactElement {
  const fields = new Set([...Object.keys(EVENT_FIELDS), ...Object.keys(event).toSorted()]);
  fields.delete('event.original');
  return (
    <dl className={styles.fields}>
      {[...fields].map((field) => {
        const values = scalarsOf(event[field]);
        return (
          values.length > 0 && (
            <div key={field}>
              <dt>{field}</dt>
              {values.map((value, at) => (
                <Value key={at} field={field} value={value} onPivot={onPivot} />
              ))}
            </div>
          )
        );
      })}
    </dl>
  );
}
