import { useCall } from '@parapet/api-client/react';
import {
  api,
  formatCount,
  NO_VALUE,
  SECURITY_EVENTS_QUERY,
  type AccessSummary,
  type Share,
} from '@parapet/core';
import type { ReactElement } from 'react';
import { LinkButton } from '../../ui/button';
import { CountStat } from '../../ui/count-stat';
import { Card, Muted, Pair, Stack } from '../../ui/layout';
import { Progress } from '../../ui/progress';
import { Stat, Stats } from '../../ui/stat';
import { Loaded } from '../../ui/states';
import styles from './access-control.module.css';
import { tabPath } from './tab-link';

const WITH_PASSPHRASE = 'status:active and passwordSetAt:*';

const attemptsOfLastDay = (success: boolean): string =>
  tabPath('attempts', { q: `success:${success} and timestamp > now-24h` });

function Counts({ summary }: { summary: AccessSummary }): ReactElement {
  const { users, activeSessions, successfulLogins, failedLogins } = summary;
  return (
    <Card>
      <Stats>
        <Stat
          label="Active Users"
          value={formatCount(users)}
          note="Able to sign in"
          to={tabPath('users', { q: 'status:active' })}
        />
        <Stat
          label="Active Sessions"
          value={formatCount(activeSessions)}
          note="Open now"
          to={tabPath('sessions')}
        />
        <Stat
          label="Successful Logins"
          value={formatCount(successfulLogins)}
          note="Last 24 hours"
          to={attemptsOfLastDay(true)}
        />
        <Stat
          label="Failed Logins"
          value={formatCount(failedLogins)}
          note="Last 24 hours"
          to={attemptsOfLastDay(false)}
        />
        <CountStat
          label="Security Events"
          note="Unresolved"
          endpoint={api.alerts.list}
          only={SECURITY_EVENTS_QUERY}
          path={tabPath('events')}
        />
        <CountStat
          label="API Tokens"
          note="Not revoked"
          endpoint={api.tokens.list}
          path={tabPath('users')}
        />
      </Stats>
    </Card>
  );
}

interface ShareCardProps {
  title: string;
  share: Share;
  definition: string;
  /** Why there is nothing to count. */
  none: string;
  /** The rows that fall short. */
  rest: string;
}

function ShareCard({
  title,
  share: { count, of },
  definition,
  none,
  rest,
}: ShareCardProps): ReactElement {
  // Rounded down, so that 100% means everyone.
  const percent = of > 0 ? Math.floor((100 * count) / of) : null;
  const aside = count < of && (
    <LinkButton small variant="quiet" to={rest} aria-label={`Show the rest of ${title}`}>
      Show the rest
    </LinkButton>
  );
  return (
    <Card padded title={title} aside={aside}>
      <p className={styles.share}>
        <strong>{percent === null ? <Muted>{NO_VALUE}</Muted> : `${percent}%`}</strong>{' '}
        <Muted>{percent === null ? none : `${formatCount(count)} of ${formatCount(of)}`}</Muted>
      </p>
      {percent !== null && <Progress label={title} percent={percent} />}
      <Muted>{definition}</Muted>
    </Card>
  );
}

export function AccessFigures(): ReactElement {
  return (
    <Loaded query={useCall(api.accessSummary.get)}>
      {(summary) => (
        <Stack>
          <Counts summary={summary} />
          <Pair>
            <ShareCard
              title="MFA Coverage"
              share={summary.mfaCoverage}
              definition="Of active users with a passphrase, those who also have a passkey or an authenticator app."
              none="Nobody has a passphrase"
              rest={tabPath('users', { q: `${WITH_PASSPHRASE} and totp:false and passkeys:0` })}
            />
            <ShareCard
              title="Password Compliance"
              share={summary.passwordCompliance}
              definition="Of active users' passphrases, those rated very hard to guess when they were chosen."
              none="Nobody has a passphrase"
              rest={tabPath('users', { q: `${WITH_PASSPHRASE} and passwordIsStrong:false` })}
            />
            <ShareCard
              title="Session Security"
              share={summary.sessionSecurity}
              definition="Of open sessions, those that began with a passkey or a second factor."
              none="No session is open"
              rest={tabPath('sessions', { q: 'secondFactor:false' })}
            />
          </Pair>
        </Stack>
      )}
    </Loaded>
  );
}
