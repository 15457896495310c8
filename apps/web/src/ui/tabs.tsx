import { Tabs as Radix } from 'radix-ui';
import type { ComponentType, ReactElement, ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { NotForRole } from './not-for-role';
import styles from './tabs.module.css';
import { useMay, type Need } from './viewer';

export interface Tab {
  id: string;
  label: string;
  content: ComponentType;
  /** An endpoint: the tab is offered only to those who may call it. */
  needs?: Need;
}

/** Tabs whose choice the caller keeps. */
export function TabSet(props: {
  tabs: readonly { id: string; label: string; content: ReactNode }[];
  current: string | undefined;
  onChange: (id: string) => void;
}): ReactElement {
  const { tabs, current, onChange } = props;
  return (
    <Radix.Root value={current} activationMode="manual" onValueChange={onChange}>
      <Radix.List className={styles.list}>
        {tabs.map(({ id, label }) => (
          <Radix.Trigger key={id} value={id} className={styles.tab}>
            {label}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map(({ id, content }) => (
        <Radix.Content key={id} value={id} tabIndex={-1} className={styles.content}>
          {/* Radix would render the tab that was left once more, with the next one's filter. */}
          {id === current && content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}

/** The tabs of a page. Changing tab drops the last one's filter and selection from the URL. */
export function Tabs({ tabs }: { tabs: readonly Tab[] }): ReactElement {
  const [params, setParams] = useSearchParams();
  const may = useMay();
  const offered = tabs.filter(({ needs }) => !needs || may(needs));
  const current = offered.find(({ id }) => id === params.get('tab')) ?? offered[0];
  const refused = tabs.find((tab) => tab.id === params.get('tab') && tab !== current);
  return (
    <>
      {refused?.needs && <NotForRole what={refused.label} needs={refused.needs} />}
      <TabSet
        tabs={offered.map(({ id, label, content: Content }) => ({
          id,
          label,
          content: <Content />,
        }))}
        current={current?.id}
        onChange={(tab) => setParams(tab === offered[0]?.id ? {} : { tab })}
      />
    </>
  );
}
