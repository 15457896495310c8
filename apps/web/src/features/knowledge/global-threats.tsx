import { originName } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, formatCount, quoteQueryValue, type Tally } from '@parapet/core';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { Card, Pair } from '../../ui/layout';
import { Progress } from '../../ui/progress';
import { RowItem, Rows } from '../../ui/rows';
import { Empty, Loaded } from '../../ui/states';
import styles from './knowledge.module.css';

const GROUPS_IN_A_FULL_BAR = 40;

function Bars({ field, tally }: { field: 'country' | 'targets'; tally: Tally }): ReactElement {
  const navigate = useNavigate();
  if (tally.length === 0)
    return (
      <Empty
        title="Not stated by any source"
        hint="MISP's threat-actor galaxy gives origins and targets."
      />
    );
  return (
    <Rows>
      {tally.map(({ name, count }) => {
        const title = (field === 'country' && originName(name)) || name;
        const q = `${field}:${quoteQueryValue(name)}`;
        return (
          <RowItem
            key={name}
            title={title}
            after={
              <>
                <div className={styles.bar}>
                  <Progress
                    label={title}
                    percent={Math.min(count / GROUPS_IN_A_FULL_BAR, 1) * 100}
                  />
                </div>
                <span className={styles.count}>{formatCount(count)}</span>
              </>
            }
            onOpen={() => void navigate(`/cyber-terrorism?${new URLSearchParams({ q })}`)}
          />
        );
      })}
    </Rows>
  );
}

/** Where the groups are said to come from, and what they are said to aim at. */
export function GlobalThreats(): ReactElement {
  return (
    <Loaded query={useCall(api.knowledge.summary)}>
      {({ origins, targets }) => (
        <Pair>
          <Card title="Groups by Stated Origin">
            <Bars field="country" tally={origins} />
          </Card>
          <Card title="Groups by Stated Target">
            <Bars field="targets" tally={targets} />
          </Card>
        </Pair>
      )}
    </Loaded>
  );
}
