import {
  claimFacts,
  confidenceReason,
  INDICATOR_STATUS_BADGES,
  indicatorFacts,
  statusReason,
  text,
} from '@parapet/api-client';
import type { Indicator, IndicatorClaim } from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { Badge } from '../../../ui/badge';
import { Button } from '../../../ui/button';
import { Facts } from '../../../ui/facts';
import { Card, Muted, Row, Section, Stack } from '../../../ui/layout';
import { useOwnerCell } from '../../../ui/list/organisation-column';
import { RelationGraph } from '../../knowledge/relation-graph';
import { MarkButtons } from './mark-buttons';
import { Sightings } from './sightings';

const CLAIMS_AT_FIRST = 4;

function Claims({ claims }: { claims: IndicatorClaim[] }): ReactElement {
  const [showsAll, setShowsAll] = useState(false);
  const shown = claims.toReversed().slice(0, showsAll ? undefined : CLAIMS_AT_FIRST);
  return (
    <Section title="What the sources say">
      {shown.map((claim, index) => (
        <Card key={index} padded>
          <h3>{claim.source}</h3>
          <Facts facts={claimFacts(claim)} />
        </Card>
      ))}
      {shown.length < claims.length && (
        <Button onClick={() => setShowsAll(true)}>
          Show {claims.length - shown.length} earlier
        </Button>
      )}
    </Section>
  );
}

export function IndicatorDetails({ indicator }: { indicator: Indicator }): ReactElement {
  const owner = useOwnerCell()(indicator);
  return (
    <>
      <Stack>
        <Row>
          <Badge {...INDICATOR_STATUS_BADGES[indicator.status]} />
        </Row>
        <p>{statusReason(indicator)}</p>
        <MarkButtons indicator={indicator} />
      </Stack>
      <Card padded>
        <Facts facts={{ Organisation: owner, ...indicatorFacts(indicator), Status: text(null) }} />
        <Muted>{confidenceReason(indicator)}</Muted>
      </Card>
      <Sightings indicator={indicator} />
      <Claims claims={indicator.claims} />
      <Section title="Relations">
        <RelationGraph value={indicator.ioc} />
      </Section>
    </>
  );
}
