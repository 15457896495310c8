import { jobsView } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import { RefreshCw } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button';
import { Card, Section, Sections } from '../../ui/layout';
import { ViewList } from '../../ui/list/view-list';
import { Loaded } from '../../ui/states';
import { SelfChecks } from './self-checks';

export function SystemStatus(): ReactElement {
  const selfTest = useCall(api.system.selfTest);
  return (
    <Sections>
      <Section
        title="Self-checks"
        aside={
          <Button
            small
            variant="quiet"
            icon={RefreshCw}
            disabled={selfTest.isFetching}
            onClick={() => void selfTest.refetch()}
          >
            Check again
          </Button>
        }
      >
        <Card>
          <Loaded query={selfTest}>{({ checks }) => <SelfChecks checks={checks} />}</Loaded>
        </Card>
      </Section>
      <Section title="Jobs">
        <ViewList view={jobsView} noun="Job" example="status:failed" />
      </Section>
    </Sections>
  );
}
