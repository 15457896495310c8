import { alertQuery } from '@parapet/api-client';
import { splitHunt } from '@parapet/core';
import { useQueryClient } from '@tanstack/react-query';
import { Radio } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button';
import { Row } from '../../ui/layout';
import { MatchingAlerts } from '../alerts/matching-alerts';
import { useHuntUrl } from '../events/hunt-url';
import { HUNT_CALLS } from '../events/use-hunt-call';
import { MatchingIndicators } from '../indicators/matching-indicators';
import { soughtValues } from '../indicators/sought-values';
import { MatchingCampaigns } from '../knowledge/matching-campaigns';
import { OpenSavedHunt } from '../saved-hunts/open-saved-hunt';
import { SaveHuntButton } from '../saved-hunts/save-hunt-button';
import { HuntBox } from './hunt-box';
import styles from './hunt.module.css';
import { LiveTail } from './live-tail';
import { Period } from './period';
import { Results } from './results';
import { useResult } from './use-result';

const EXAMPLES = [
  'source.ip:203.0.113.0/24',
  'event.outcome:failure | top source.ip',
  'http.response.status_code >= 500',
  '* | rare process.name',
];

function Examples({ onPick }: { onPick: (q: string) => void }): ReactElement {
  return (
    <div className={styles.examples}>
      Try
      {EXAMPLES.map((example) => (
        <button key={example} type="button" onClick={() => onPick(example)}>
          <code>{example}</code>
        </button>
      ))}
    </div>
  );
}

/** What else is known of the values that a hunt seeks. */
function Related({ q }: { q: string }): ReactElement {
  const { conditions, pipes } = splitHunt(q);
  const sought = pipes ? [] : soughtValues(conditions);
  const ofAlerts = alertQuery(sought);
  return (
    <>
      {ofAlerts && <MatchingAlerts q={ofAlerts} />}
      <MatchingIndicators values={sought} />
      {sought.length > 0 && <MatchingCampaigns values={sought} />}
    </>
  );
}

export function Hunt(): ReactElement {
  const url = useHuntUrl();
  const queries = useQueryClient();
  const { q, period, columns } = url;
  const isTailing = url.get('tail') !== '';
  const result = useResult(!isTailing);
  const events = result.isGrouped ? [] : (result.page.data?.items ?? []);
  const fields = [...new Set(events.flatMap(Object.keys))];

  function search(query: string): void {
    // The same hunt may find something else now: "the last hour" has moved on.
    if (query === q) void queries.invalidateQueries(HUNT_CALLS);
    else url.setQ(query);
  }

  return (
    <div className={styles.hunt}>
      <HuntBox value={q} fields={fields} onSubmit={search} />
      <div className={styles.toolbar}>
        {isTailing ? <span /> : <Period />}
        <Row>
          <Button
            icon={Radio}
            variant={isTailing ? 'primary' : 'plain'}
            aria-pressed={isTailing}
            onClick={() => url.set({ tail: isTailing ? null : 'on' })}
          >
            Live tail
          </Button>
          <OpenSavedHunt />
          <SaveHuntButton
            label="Save Hunt"
            start={{ query: q || '*', since: period.since, columns }}
          />
        </Row>
      </div>
      {!q && <Examples onPick={search} />}
      {!isTailing && <Related q={q} />}
      {isTailing ? <LiveTail /> : <Results result={result} fields={fields} />}
    </div>
  );
}
