import { coins, observable, text, TRACE_END_WORDS } from '@parapet/api-client';
import type { FundsTrace, TraceNode } from '@parapet/core';
import type { ReactElement } from 'react';
import { CellView } from '../../../ui/cell-view';
import { Facts } from '../../../ui/facts';
import { Card, Row } from '../../../ui/layout';
import { Observable } from '../../../ui/observable';
import { RowItem, Rows } from '../../../ui/rows';
import { Time } from '../../../ui/time';
import { LabelButton } from '../labels';
import { Finding } from '../screening';
import { TrackButton } from '../track-button';
import styles from './funds-graph.module.css';

/** One address of a trace, with the transactions by which the funds came to it. */
export function ReachedAddress(props: { trace: FundsTrace; node: TraceNode }): ReactElement {
  const { currency, edges } = props.trace;
  const { address, hop, tracedUnits, end, findings } = props.node;
  return (
    <Card
      title={hop === 0 ? 'The start' : `Hop ${hop}`}
      aside={
        <Row>
          {hop > 0 && <TrackButton address={address} />}
          <LabelButton small address={address} />
        </Row>
      }
    >
      <div className={styles.reached}>
        {findings.map((finding) => (
          <Finding key={`${finding.list} ${finding.message}`} finding={finding} />
        ))}
        <Facts
          facts={{
            Address: observable(address),
            Traced: coins(tracedUnits, currency),
            'The trail': text(end ? TRACE_END_WORDS[end] : 'Followed onwards'),
          }}
        />
      </div>
      <Rows>
        {edges
          .filter(({ to }) => to === address)
          .map((edge) => (
            <RowItem
              key={`${edge.from} ${edge.hash}`}
              title={<Observable value={edge.hash} />}
              detail={edge.timestamp ? <Time time={edge.timestamp} /> : 'Unconfirmed'}
              after={<CellView cell={coins(edge.tracedUnits, currency)} />}
            />
          ))}
      </Rows>
    </Card>
  );
}
