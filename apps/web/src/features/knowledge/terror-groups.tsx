import { harmfulGroupsView, originName } from '@parapet/api-client';
import { formatPercent, HARMS, pluralise, type KnownActor } from '@parapet/core';
import type { ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { Chip, Chips } from '../../ui/chip';
import { ListFrame } from '../../ui/list/list-frame';
import { useList } from '../../ui/list/use-list';
import { RowItem, Rows } from '../../ui/rows';
import { useOpen } from './entity-link';
import { FillKnowledge } from './entity-list';
import { Grounds } from './grounds';
import styles from './knowledge.module.css';

const PAGE_SIZE = 20;
const TARGETS_SHOWN = 5;

function factsOf({ country, targets, techniques, lastActivity, confidence }: KnownActor): string {
  const more = targets.length > TARGETS_SHOWN ? '...' : '';
  const facts = [
    country && `Origin: ${originName(country)}`,
    targets.length > 0 && `Targets: ${targets.slice(0, TARGETS_SHOWN).join(', ')}${more}`,
    techniques.length > 0 && pluralise(techniques.length, 'technique'),
    lastActivity && `Last activity: ${lastActivity.slice(0, 10)}`,
    confidence !== null && `Confidence: ${formatPercent(Math.round(confidence * 100))}`,
  ];
  return facts.filter(Boolean).join(' · ');
}

export function TerrorGroups(): ReactElement {
  const list = useList(harmfulGroupsView, { pageSize: PAGE_SIZE });
  const open = useOpen();
  const harms = (
    <Chips>
      {HARMS.map((harm) => {
        const q = `activities:${harm}`;
        return (
          <Chip
            key={q}
            aria-pressed={list.q === q}
            onClick={() => list.setQ(list.q === q ? '' : q)}
          >
            {harm}
          </Chip>
        );
      })}
    </Chips>
  );
  return (
    <ListFrame list={list} example="targets:energy" toolbar={harms} emptyAction={<FillKnowledge />}>
      {(groups) => (
        <Rows>
          {groups.map((group) => (
            <RowItem
              key={group.id}
              title={<strong>{group.name}</strong>}
              detail={
                <>
                  {factsOf(group)}
                  <div className={styles.lines}>
                    <Grounds grounds={group.grounds} />
                  </div>
                </>
              }
              after={group.active && <Badge label="ACTIVE" tone="high" />}
              onOpen={() => open.entity(group.id)}
            />
          ))}
        </Rows>
      )}
    </ListFrame>
  );
}
