import { code, quantity } from '@parapet/api-client';
import { useClient } from '@parapet/api-client/react';
import { api, EVERY_ORGANISATION, pluralise, type ChainReport } from '@parapet/core';
import { useQuery } from '@tanstack/react-query';
import { ShieldCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { DialogButton } from '../../ui/dialog-button';
import { Facts } from '../../ui/facts';
import { Card } from '../../ui/layout';
import { Notice } from '../../ui/notice';
import { Loaded } from '../../ui/states';

function Chain({ chain }: { chain: ChainReport }): ReactElement {
  const { organisation, records, pruned, head, fault } = chain;
  return (
    <Card
      padded
      title={organisation}
      aside={
        fault ? (
          <Badge label={fault.kind.toUpperCase()} tone="critical" />
        ) : (
          <Badge label="INTACT" tone="good" />
        )
      }
    >
      {fault && <Notice tone="critical">{fault.message}</Notice>}
      <Facts
        facts={{
          'First fault': code(fault && `No. ${fault.sequence}`),
          'Intact records': quantity(records),
          'Pruned by retention': quantity(pruned || null),
          'Last intact hash': code(head),
        }}
      />
    </Card>
  );
}

function Verification(): ReactElement {
  const client = useClient();
  // It reads every record: so once for each opening, never from the cache, and not on each push.
  const verification = useQuery({
    queryKey: ['audit verification'],
    queryFn: () => client.with({ organisation: EVERY_ORGANISATION }).call(api.audit.verify),
    gcTime: 0,
  });
  return (
    <Loaded query={verification}>
      {({ ok, chains }) => {
        const broken = chains.filter(({ fault }) => fault);
        return (
          <>
            <Notice tone={ok ? 'good' : 'critical'} icon={ok ? ShieldCheck : undefined}>
              {ok
                ? 'No record is altered or missing. Note the last hashes elsewhere to detect a rollback later.'
                : `${broken.length} of ${pluralise(chains.length, 'chain')} failed the check.`}
            </Notice>
            {[...broken, ...chains.filter(({ fault }) => !fault)].map((chain) => (
              <Chain key={chain.organisationId} chain={chain} />
            ))}
          </>
        );
      }}
    </Loaded>
  );
}

export function VerifyChains(): ReactElement {
  return (
    <DialogButton
      label="Verify"
      description="Checks the hash chain of each organisation that you administer."
      icon={ShieldCheck}
      variant="primary"
      needs={api.audit.verify}
    >
      {() => <Verification />}
    </DialogButton>
  );
}
