import { CRYPTO_COUNTERS } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, NO_VALUE } from '@parapet/core';
import type { ReactElement } from 'react';
import { Card } from '../../ui/layout';
import { Stat, Stats } from '../../ui/stat';
import { cryptoPath } from './wallet-paths';

export function CryptoCounters(): ReactElement {
  const { data, error } = useCall(api.cryptoWallets.summary);
  const trouble = data ? 'Stale' : 'Could not load';
  return (
    <Card>
      <Stats>
        {CRYPTO_COUNTERS.map((counter) => {
          const reading = data && counter.read(data);
          return (
            <Stat
              key={counter.label}
              label={counter.label}
              value={reading?.value ?? NO_VALUE}
              note={error ? trouble : (reading?.note ?? 'Counting...')}
              tone={error ? 'medium' : undefined}
              to={cryptoPath(counter.rows)}
            />
          );
        })}
      </Stats>
    </Card>
  );
}
