import { bestMatch, isMalicious } from '@parapet/api-client';
import { formatCount, pluralise } from '@parapet/core';
import type { ReactElement } from 'react';
import { LinkButton } from '../../../ui/button';
import { Notice } from '../../../ui/notice';
import type { KeptReport } from './keep-report';

/** Answers "were we hit?". */
export function Verdict({ imported, results, events }: KeptReport): ReactElement {
  const seen = results.filter((result) => bestMatch(result)?.sightings);
  const hits = seen.filter(isMalicious).length;
  const kept = pluralise(results.length, 'indicator');
  if (hits > 0) {
    const alerts = (
      <LinkButton small to="/threats?q=detector:indicator">
        View Alerts
      </LinkButton>
    );
    return (
      <Notice tone="critical" action={imported.alerts > 0 && alerts}>
        <strong>We were hit.</strong> The logs hold {formatCount(hits)} of the {kept}.
      </Notice>
    );
  }
  if (events === 0)
    return (
      <Notice tone="medium">
        <strong>Not checked:</strong> no events are stored. Kept {kept} to match against those that
        come.
      </Notice>
    );
  return (
    <Notice tone="good">
      <strong>No hit</strong> in {events ? pluralise(events, 'stored event') : 'the stored events'}
      {seen.length > 0 && `, apart from ${pluralise(seen.length, 'value')} known to be harmless`}.
      Kept {kept} to match against those that come.
    </Notice>
  );
}
