import { ENTITY_NOUNS, intelFeedView, tlpLabel } from '@parapet/api-client';
import { formatPercent, type KnownEntity } from '@parapet/core';
import type { ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { ListFrame } from '../../ui/list/list-frame';
import { useList } from '../../ui/list/use-list';
import { RowItem, Rows } from '../../ui/rows';
import { useOpen } from './entity-link';
import { FillKnowledge } from './entity-list';
import styles from './knowledge.module.css';

const PAGE_SIZE = 20;

function bylineOf({ type, publishedAt, sources, confidence }: KnownEntity): string {
  const what = type === 'report' ? 'Report of' : `${ENTITY_NOUNS[type]}, revised`;
  const reliability = confidence === null ? [] : [`Reliability ${formatPercent(confidence * 100)}`];
  return [`${what} ${publishedAt?.slice(0, 10)}`, sources.join(', '), ...reliability].join(' · ');
}

export function IntelFeeds(): ReactElement {
  const list = useList(intelFeedView, { pageSize: PAGE_SIZE });
  const open = useOpen();
  return (
    <ListFrame list={list} example="type:report" emptyAction={<FillKnowledge />}>
      {(items) => (
        <Rows>
          {items.map((item) => (
            <RowItem
              key={item.id}
              title={<strong>{item.name}</strong>}
              detail={
                <>
                  {bylineOf(item)}
                  <div className={styles.lines}>
                    <p className={styles.excerpt}>{item.description}</p>
                  </div>
                </>
              }
              after={
                <>
                  {item.tlp && <Badge label={tlpLabel(item.tlp)} tone="neutral" />}
                  <Button
                    small
                    aria-label={`View Full Report: ${item.name}`}
                    onClick={() => open.entity(item.id)}
                  >
                    View Full Report
                  </Button>
                </>
              }
            />
          ))}
        </Rows>
      )}
    </ListFrame>
  );
}
