import { formatTime, localZoneName, pluralise, type PublicStatus } from '@parapet/core';
import { useEffect, type ReactElement } from 'react';
import { Maintenance, Outages } from './happenings';
import { ServiceCard } from './service-card';
import { STATE_LOOKS } from './state-looks';
import styles from './status.module.css';
import { useStatus } from './use-status';

const WITHOUT_STATUS = {
  absent: ['There is no status page here', 'Check the address with whoever gave it to you.'],
  failed: ['The status could not be loaded', 'This page keeps trying.'],
};
// With fewer, one column reads best even on a wall.
const MANY_SERVICES = 4;

function Status({ status, stale }: { status: PublicStatus; stale: boolean }): ReactElement {
  const { title, description, notice, groups, omitted, measuredAt } = status;
  const { tone, icon: Icon, ...look } = STATE_LOOKS[stale ? 'unknown' : status.state];
  const count = groups.flatMap(({ services }) => services).length;
  const whenFresh = count > 0 ? look.headline : 'No services are listed';
  const headline = stale ? 'This page could not refresh' : whenFresh;
  useEffect(() => void (document.title = `${headline} · ${title}`), [headline, title]);
  return (
    <main className={styles.page} data-many={count >= MANY_SERVICES}>
      <header>
        <h1>{title}</h1>
        {description && <p>{description}</p>}
        {status.demo && <p data-tone="medium">Demo mode: these are sample websites.</p>}
      </header>
      <div className={styles.overall} data-tone={tone}>
        <Icon />
        <div>
          <strong role="status">{headline}</strong>
          <p>
            {stale ? 'It keeps trying. Last updated' : 'Updated'}{' '}
            <time dateTime={measuredAt}>{formatTime(measuredAt)}</time>
          </p>
        </div>
      </div>
      {notice && (
        <section className={styles.notice}>
          <h2>Notice</h2>
          <p>{notice}</p>
        </section>
      )}
      <Maintenance status={status} />
      {groups.map(({ name, services }, index) => (
        <section key={index}>
          <h2>{name || 'Services'}</h2>
          <ul className={styles.services}>
            {services.map((service) => (
              <ServiceCard key={service.key} service={service} status={status} stale={stale} />
            ))}
          </ul>
        </section>
      ))}
      {omitted > 0 && <p>This page is full, and leaves out {pluralise(omitted, 'service')}.</p>}
      {count > 0 && <Outages status={status} />}
      <footer>
        Uptime is of the time observed in the last 90 days. Each bar is a day in UTC; times are in{' '}
        {localZoneName()}.
      </footer>
    </main>
  );
}

/** The whole of /status/NAME. It shares no code with the console that a visitor does not need. */
export function StatusScreen({ name }: { name: string }): ReactElement {
  const { status, problem } = useStatus(name);
  if (status) return <Status status={status} stale={problem !== undefined} />;
  const [heading, advice] = problem ? WITHOUT_STATUS[problem] : [];
  return (
    <main className={styles.alone}>
      {heading && <h1>{heading}</h1>}
      <p role="status">{advice ?? 'Loading...'}</p>
    </main>
  );
}
