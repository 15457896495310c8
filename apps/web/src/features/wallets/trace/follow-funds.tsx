import { findingTitle, formatCoinsBriefly, riskBadge, shortAddress } from '@parapet/api-client';
import {
  api,
  formatPercent,
  pluralise,
  TRACE_DEFAULTS,
  TRACE_LIMITS,
  type CryptoWallet,
  type FundsTrace,
} from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { Badge } from '../../../ui/badge';
import { InputField } from '../../../ui/form/fields';
import { Form } from '../../../ui/form/form';
import { Card, Muted, Stack } from '../../../ui/layout';
import { Notice } from '../../../ui/notice';
import { RowItem, Rows } from '../../../ui/rows';
import { useMay } from '../../../ui/viewer';
import { FundsGraph } from './funds-graph';
import { ReachedAddress } from './reached-address';

function Exposures(props: {
  trace: FundsTrace;
  onChoose: (address: string) => void;
}): ReactElement {
  const { exposures, currency } = props.trace;
  if (exposures.length === 0) {
    return <Muted>The funds that were followed reached no listed or labelled address.</Muted>;
  }
  return (
    <Card title="Exposure" aside={<Muted>A heuristic, not proof</Muted>}>
      <Rows>
        {exposures.map(({ address, finding, tracedUnits, share, path }) => (
          <RowItem
            key={`${address} ${finding.list} ${finding.message}`}
            title={findingTitle(finding)}
            detail={<code>{path.map(shortAddress).join(' → ')}</code>}
            after={
              <>
                {formatCoinsBriefly(tracedUnits, currency)}, {formatPercent(share * 100)}
                <Badge {...riskBadge(finding.riskLevel)} />
              </>
            }
            onOpen={() => props.onChoose(address)}
          />
        ))}
      </Rows>
    </Card>
  );
}

function Trace({ trace }: { trace: FundsTrace }): ReactElement {
  const { nodes, edges, complete, warnings, method, requests, explorer } = trace;
  const [address, choose] = useState<string>();
  const chosen = nodes.find((node) => node.address === address);
  return (
    <>
      {(!complete || warnings.length > 0) && (
        <Notice tone="medium">
          {!complete && <strong>Some funds were not followed.</strong>}
          {warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </Notice>
      )}
      {edges.length > 0 ? (
        <>
          <Exposures trace={trace} onChoose={choose} />
          <FundsGraph trace={trace} chosen={address} onChoose={choose} />
          {chosen && <ReachedAddress key={address} trace={trace} node={chosen} />}
        </>
      ) : (
        complete && <Notice tone="info">This address has sent nothing.</Notice>
      )}
      <Muted>
        {method} It took {pluralise(requests, 'request')} to {explorer}.
      </Muted>
    </>
  );
}

export function FollowFunds(props: {
  wallet: CryptoWallet;
  explorer: NonNullable<CryptoWallet['explorer']>;
}): ReactElement {
  const { wallet, explorer } = props;
  const [trace, setTrace] = useState<FundsTrace>();
  if (!useMay()(api.traces.run, wallet)) return <Muted>Only analysts may follow funds.</Muted>;
  return (
    <Stack>
      <Muted>
        Follows what this address sent.{' '}
        {explorer.hosted
          ? `${explorer.name}, a third party, is told this address and each one on the way.`
          : `Only your own explorer, ${explorer.name}, is asked.`}
      </Muted>
      <Form
        inline
        endpoint={api.traces.run}
        fixed={{ address: wallet.address }}
        submit="Follow"
        pending="Following..."
        onDone={setTrace}
      >
        <InputField
          name="hops"
          label="Hops"
          type="number"
          min={1}
          max={TRACE_LIMITS.hops}
          defaultValue={TRACE_DEFAULTS.hops}
        />
        <InputField
          name="requests"
          label="Requests, at most"
          type="number"
          min={1}
          max={TRACE_LIMITS.requests}
          defaultValue={TRACE_DEFAULTS.requests}
        />
      </Form>
      {trace && <Trace trace={trace} />}
    </Stack>
  );
}
