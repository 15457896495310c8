import { Tabs as Radix } from 'radix-ui';
import type { ComponentType, ReactElement } from 'react';
import { useSearchParams } from 'react-router-dom';
import styles from './tabs.module.css';
import { useMay, type Need } from './viewer';

export interface Tab {
  id: string;
  label: string;
  content: ComponentType;
  /** An endpoint: the tab is offered only to those who may call it. */
  needs?: Need;
}

/** The tabs of a page. Changing tab drops the last one's filter and selection from the URL. */
export function Tabs({ tabs }: { tabs: readonly Tab[] }): ReactElement {
  const [params, setParams] = useSearchParams();
  const may = useMay();
  const offered = tabs.filter(({ needs }) => !needs || may(needs));
  const current = offered.find(({ id }) => id === params.get('tab')) ?? offered[0];
  return (
    <Radix.Root
      value={current?.id}
      activationMode="manual"
      onValueChange={(tab) => setParams(tab === offered[0]?.id ? {} : { tab })}
    >
      <Radix.List className={styles.list}>
        {offered.map(({ id, label }) => (
          <Radix.Trigger key={id} value={id} className={styles.tab}>
            {label}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {offered.map(({ id, content: Content }) => (
        <Radix.Content key={id} value={id} tabIndex={-1} className={styles.content}>
          <Content />
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
