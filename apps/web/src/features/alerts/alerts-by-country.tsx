import { placesOf, severityBadge, type Place } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, formatCount, pluralise, type AlertStatusFilter } from '@parapet/core';
import { Globe } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { Badge } from '../../ui/badge';
import { CountryCredit } from '../../ui/country-credit';
import { Card, Muted, Section, Split, Stack } from '../../ui/layout';
import { Progress } from '../../ui/progress';
import { Segments } from '../../ui/segments';
import { Empty, Loaded } from '../../ui/states';
import { useUrlChoice } from '../../ui/url-state';
import { alertsPath } from './alerts-path';
import styles from './figures.module.css';

const FULL_BAR = 200;
const STATUSES = [
  { id: 'unclosed', label: 'Active' },
  { id: 'all', label: 'All' },
] as const;

interface PlacesProps {
  places: Place[];
  status: AlertStatusFilter;
}

function RegionCards({ places, status }: PlacesProps): ReactElement {
  return (
    <div className={styles.cards}>
      {places.map(({ name, threats, level, query }) => (
        <Link key={name} to={alertsPath(query, status)} className={styles.region}>
          <span>
            {name}
            {level && <Badge {...severityBadge(level)} />}
          </span>
          <strong className={styles.figure}>
            {formatCount(threats)} <small>{threats === 1 ? 'threat' : 'threats'}</small>
          </strong>
          <Progress
            label={`${name}, of ${FULL_BAR}`}
            percent={Math.min(threats / FULL_BAR, 1) * 100}
          />
        </Link>
      ))}
    </div>
  );
}

function PlaceRows({ places, status }: PlacesProps): ReactElement {
  return (
    <div>
      {places.map(({ name, threats, level, query }) => (
        <Link key={name} to={alertsPath(query, status)} className={styles.place}>
          <span>{name}</span>
          {level && <Badge {...severityBadge(level)} />}
          <strong>{formatCount(threats)}</strong>
        </Link>
      ))}
    </div>
  );
}

/** Where alerts' outside addresses are. */
export function AlertsByCountry(): ReactElement {
  const [{ id: status }, setStatus] = useUrlChoice('status', STATUSES);
  const counts = useCall(api.alerts.countries, { query: { status } });
  return (
    <Section
      title="Alerts by Region"
      aside={<Segments label="Status" choices={STATUSES} value={status} onChange={setStatus} />}
    >
      <Loaded query={counts}>
        {(counted) => {
          const { regions, countries, others } = placesOf(counted);
          return (
            <Stack>
              <RegionCards places={regions} status={status} />
              <Split>
                <Card title="Countries">
                  {countries.length > 0 ? (
                    <PlaceRows places={countries} status={status} />
                  ) : (
                    <Empty
                      icon={Globe}
                      title="No alert has a country"
                      hint="An alert gets one when its source or its target is a public address."
                    />
                  )}
                </Card>
                <Card title="Not Located">
                  <PlaceRows places={others} status={status} />
                </Card>
              </Split>
              <div>
                <small>
                  <Muted>
                    {pluralise(counted.total, 'alert')} in all. The level is the highest severity,
                    and {FULL_BAR} alerts fill a bar. An address&apos;s country says nothing of who
                    is behind it.{' '}
                  </Muted>
                </small>
                <CountryCredit />
              </div>
            </Stack>
          );
        }}
      </Loaded>
    </Section>
  );
}
