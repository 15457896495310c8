import { eventsView } from '@parapet/api-client';
import { useTail } from '@parapet/api-client/react';
import { formatCount, type SecurityEvent } from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { faint } from '../../text/line';
import { useKeys } from '../../ui/keys/key-provider';
import { bind } from '../../ui/keys/key-table';
import { ListBody } from '../../ui/list-body';
import { inside, Panel } from '../../ui/panel';
import { rowsIn } from '../../ui/rows';
import type { ScreenProps } from '../../ui/space';
import { useStaleMark } from '../../ui/staleness';
import { useSelection } from '../../ui/use-selection';
import { useValueKeys } from '../../ui/use-value-keys';
import { EventDetails } from './event-details';
import { eventValues } from './event-values';

const VIEW = {
  ...eventsView,
  empty: { title: 'Waiting for events', hint: 'Those that match appear as they are stored.' },
};

export function Tail({
  q,
  size,
  onBack,
}: ScreenProps & { q: string; onBack: () => void }): ReactElement {
  const { events, total, error } = useTail(q);
  const list = { data: events, total, error, loadMore() {} };
  const selection = useSelection(events ?? [], (event) => VIEW.id(event), rowsIn(inside(size)));
  const [opened, setOpened] = useState<SecurityEvent>();
  const open = selection.item ? [bind('open', () => setOpened(selection.item))] : [];
  const { item } = selection;
  const valueKeys = useValueKeys(item && (() => [eventValues(item)]));
  useKeys(opened ? [] : [...selection.keys, ...open, ...valueKeys, bind('back', onBack)]);
  const aside = [...useStaleMark(list), faint(`${formatCount(total)} new`)];
  if (opened) return <EventDetails item={opened} size={size} onBack={() => setOpened(undefined)} />;
  return (
    <Panel title={`Live tail: ${q || '*'}`} aside={aside} size={size}>
      <ListBody view={VIEW} list={list} size={inside(size)} selection={selection} />
    </Panel>
  );
}
