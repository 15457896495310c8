import {
  profileBreakdownsOf,
  profileFiguresOf,
  subjectQueries,
  type Breakdown,
  type ProfileFigures,
  type Subject,
} from '@parapet/api-client';
import { fieldIs, formatCount, formatTime, narrowHunt, NO_VALUE } from '@parapet/core';
import { SearchX } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useNavigate } from 'react-router-dom';
import { huntPath } from '../../ui/hunt-link';
import { Card, Muted, Pair, Row, Stack } from '../../ui/layout';
import { RowItem, Rows } from '../../ui/rows';
import { Stat, Stats } from '../../ui/stat';
import { Empty, Loaded } from '../../ui/states';
import { alertsPath } from '../alerts/alerts-path';
import { MatchingAlerts } from '../alerts/matching-alerts';
import { ConnectLogsLink } from '../connect/connect-link';
import { Histogram } from '../events/histogram';
import { Pivot } from '../events/pivot';
import { useHuntCall } from '../events/use-hunt-call';

function Figures({ profile }: { profile: ProfileFigures }): ReactElement {
  const { events, firstSeen, lastSeen, signIns, failedSignIns, unclosedAlerts } = profile;
  const queries = subjectQueries(profile);
  const hasSignIns = signIns + failedSignIns > 0;
  const signInStat = (label: string, count: number, q: string): ReactElement =>
    hasSignIns ? (
      <Stat label={label} value={formatCount(count)} note="In all stored logs" to={huntPath(q)} />
    ) : (
      <Stat label={label} value={NO_VALUE} note="No log tells of any" />
    );
  return (
    <>
      <Card>
        <Stats>
          <Stat
            label="Unclosed Alerts"
            value={formatCount(unclosedAlerts)}
            note="By their evidence"
            to={alertsPath(queries.alerts, 'unclosed')}
          />
          <Stat
            label="Events"
            value={formatCount(events)}
            note="In all stored logs"
            to={huntPath(queries.events)}
          />
          {signInStat('Sign-ins', signIns, queries.succeeded)}
          {signInStat('Failed Sign-ins', failedSignIns, queries.failed)}
        </Stats>
      </Card>
      {firstSeen && lastSeen && (
        <Row>
          <Muted>First seen {formatTime(firstSeen)}</Muted>
          <Muted>Last seen {formatTime(lastSeen)}</Muted>
        </Row>
      )}
    </>
  );
}

function BreakdownCard({ title, field, q, values }: Breakdown): ReactElement {
  return (
    <Card title={title}>
      <Rows>
        {values.map(({ value, count }) => (
          <RowItem
            key={value}
            title={<Pivot field={field} value={value} />}
            after={
              <Link to={huntPath(narrowHunt(q, fieldIs(field, value)))}>{formatCount(count)}</Link>
            }
          />
        ))}
      </Rows>
    </Card>
  );
}

/** Asked for after the figures, which then need not wait for these many searches. */
function Breakdowns(subject: Subject): ReactElement {
  const found = useHuntCall(['breakdowns', subject], (client, signal) =>
    profileBreakdownsOf(client, subject, signal),
  );
  return (
    <Loaded query={found}>
      {(breakdowns) => (
        <Pair>
          {breakdowns.map((breakdown) => (
            <BreakdownCard key={breakdown.title} {...breakdown} />
          ))}
        </Pair>
      )}
    </Loaded>
  );
}

export function Overview(subject: Subject): ReactElement {
  const navigate = useNavigate();
  const { events: q, alerts } = subjectQueries(subject);
  const found = useHuntCall(['profile', subject], (client, signal) =>
    profileFiguresOf(client, subject, signal),
  );
  return (
    <Loaded query={found}>
      {(profile) => (
        <Stack>
          <Figures profile={profile} />
          <MatchingAlerts q={alerts} />
          <Card>
            {profile.events > 0 ? (
              <Histogram
                q={q}
                onSelect={(since, until) =>
                  void navigate(`${huntPath(q)}&${new URLSearchParams({ since, until })}`)
                }
              />
            ) : (
              <Empty
                icon={SearchX}
                title={`No stored event names this ${subject.kind}`}
                hint="Its logs may have expired, or may spell the name another way."
                action={<ConnectLogsLink />}
              />
            )}
          </Card>
          {profile.events > 0 && <Breakdowns {...subject} />}
        </Stack>
      )}
    </Loaded>
  );
}
