import { badge, text, type Badge } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, isLoopbackLink, SECOND } from '@parapet/core';
import { useEffect, useState, type ReactElement } from 'react';
import { Facts } from '../../../ui/facts';
import { Card } from '../../../ui/layout';
import { Loaded } from '../../../ui/states';
import { usePasskeyObstacle } from '../passkeys';
import { simulatedLatency } from '../simulated-scan';

const LATENCY_REFRESH = 3 * SECOND;

function connection(): Badge {
  if (location.protocol === 'https:') return { label: 'Encrypted', tone: 'good' };
  return isLoopbackLink(location.href)
    ? { label: 'This computer only', tone: 'neutral' }
    : { label: 'Not encrypted', tone: 'medium' };
}

function SimulatedLatency(): ReactElement {
  const [latency, setLatency] = useState(simulatedLatency);
  useEffect(() => {
    const timer = setInterval(() => setLatency(simulatedLatency()), LATENCY_REFRESH);
    return () => clearInterval(timer);
  }, []);
  return <Facts facts={{ Latency: text(`${latency} ms (simulated)`) }} />;
}

/** Which ways in can work from here. */
export function PortalStatus(): ReactElement {
  const obstacle = usePasskeyObstacle();
  return (
    <Card padded title="System Status">
      <Loaded query={useCall(api.system.info)}>
        {({ demo, publicUrl }) => (
          <>
            <Facts
              facts={{
                Server: text(new URL(publicUrl).host),
                Connection: badge(connection()),
                Passkeys: badge(
                  obstacle
                    ? { label: 'Not available', tone: 'medium' }
                    : { label: 'Available', tone: 'good' },
                ),
              }}
            />
            {demo && <SimulatedLatency />}
          </>
        )}
      </Loaded>
    </Card>
  );
}
