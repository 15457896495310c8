import { runSmoke } from '@parapet/api-client';
import { useClient } from '@parapet/api-client/react';
import { pluralise, type SelfCheck, type SelfTest } from '@parapet/core';
import { CircleCheck, Play } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { SelfChecks } from '../features/system/self-checks';
import { Button } from '../ui/button';
import { Card } from '../ui/layout';
import { Notice } from '../ui/notice';
import { Page } from '../ui/page';

function Outcome({
  result,
  onRetry,
}: {
  result: SelfTest | null;
  onRetry: () => void;
}): ReactElement {
  if (!result) return <Notice tone="neutral">Running the checks...</Notice>;
  const all = pluralise(result.checks.length, 'check');
  const failed = result.checks.filter(({ ok }) => !ok).length;
  return result.ok ? (
    <Notice tone="good" icon={CircleCheck}>
      All {all} passed.
    </Notice>
  ) : (
    <Notice
      tone="critical"
      action={
        <Button small onClick={onRetry}>
          Retry
        </Button>
      }
    >
      {failed} of {all} failed.
    </Notice>
  );
}

function Run({ onRetry }: { onRetry: () => void }): ReactElement {
  const client = useClient();
  const [checks, setChecks] = useState<SelfCheck[]>([]);
  const [result, setResult] = useState<SelfTest | null>(null);

  useEffect(() => {
    let wanted = true;
    void runSmoke(client, (check) => wanted && setChecks((done) => [...done, check])).then(
      (outcome) => wanted && setResult(outcome),
    );
    return () => {
      wanted = false;
    };
  }, [client]);

  return (
    <>
      <Outcome result={result} onRetry={onRetry} />
      {checks.length > 0 && (
        <Card>
          <SelfChecks checks={checks} />
        </Card>
      )}
    </>
  );
}

export default function SystemTestPage(): ReactElement {
  const [run, setRun] = useState(0);
  const again = (): void => setRun(run + 1);
  return (
    <Page
      title="System Test"
      description={
        <>
          The checks of <code>parapet smoke</code>, from this browser. They change nothing.
        </>
      }
      actions={
        <Button icon={Play} onClick={again}>
          Run Again
        </Button>
      }
    >
      <Run key={run} onRetry={again} />
    </Page>
  );
}
