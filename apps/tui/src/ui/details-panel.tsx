import { ApiError } from '@parapet/api-client';
import { useMemo, useState, type ReactElement } from 'react';
import { detailLines, type Details } from '../text/details';
import { faint } from '../text/line';
import { useKeys } from './keys/key-provider';
import { bind, type Binding } from './keys/key-table';
import { movementKeys } from './keys/movement';
import { Lines } from './lines';
import { failureMessage, LOADING, Message } from './message';
import { inside, Panel } from './panel';
import { detailValues, type ShownValue } from './shown-values';
import { clamp, type Size } from './space';
import { useStaleMark } from './staleness';
import { useNow } from './use-now';
import { useValueKeys } from './use-value-keys';
import { useCrumb } from './visit';

export interface DetailsProps<Item> {
  item: Item;
  size: Size;
  /** Absent in a preview, which takes no keys. */
  onBack?: () => void;
}

interface DetailsPanelProps extends Omit<DetailsProps<unknown>, 'item'> {
  title: string;
  details: Details | undefined;
  error?: Error | null;
  keys?: Binding[];
  /** What it offers to pivot on, where that is more than it shows. */
  pivotOn?: () => ShownValue[];
}

const GONE = { title: 'This has been deleted' };

export function DetailsPanel(props: DetailsPanelProps): ReactElement {
  const { title, details, error = null, keys = [], size, onBack } = props;
  const space = inside(size);
  const now = useNow();
  const isGone = error instanceof ApiError && error.status === 404;
  const lines = useMemo(
    () => (details && !isGone ? detailLines(details, space.width, now) : undefined),
    [details, isGone, space.width, now],
  );

  const [scrolled, setScrolled] = useState(0);
  const hidden = (lines?.length ?? 0) - space.height;
  const top = clamp(scrolled, 0, hidden);
  const scrollKeys = movementKeys(top, space.height, setScrolled);
  const valueKeys = useValueKeys(details && (() => [detailValues(details)]), {
    values: props.pivotOn,
  });
  useKeys(
    onBack ? [...scrollKeys, bind('back', onBack), ...(lines ? [...keys, ...valueKeys] : [])] : [],
  );
  useCrumb(onBack ? title : null);

  const more = top < hidden ? [faint(`↓ ${hidden - top} more`)] : [];
  const aside = [...useStaleMark({ data: lines, error }), ...more];
  const absence = error ? failureMessage(error) : LOADING;
  return (
    <Panel title={title} aside={aside} size={size} passive={!onBack}>
      {lines ? (
        <Lines lines={lines.slice(top, top + space.height)} />
      ) : (
        <Message {...(isGone ? GONE : absence)} size={space} />
      )}
    </Panel>
  );
}
