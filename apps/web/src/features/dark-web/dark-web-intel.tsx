import {
  allNoticesView,
  findingsView,
  LEAK_CAVEAT,
  noFindings,
  noticeFacts,
  staleNotices,
  watchedTermsView,
} from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, pluralise, quoteQueryValue, type LeakNotice, type LeakSummary } from '@parapet/core';
import { Siren } from 'lucide-react';
import type { ReactElement } from 'react';
import { useSearchParams } from 'react-router-dom';
import { LinkButton } from '../../ui/button';
import { Facts } from '../../ui/facts';
import { Card, Muted, Row, Section, Stack } from '../../ui/layout';
import { ViewList } from '../../ui/list/view-list';
import { Notice } from '../../ui/notice';
import { Segments } from '../../ui/segments';
import { Empty, Loaded } from '../../ui/states';
import { Ago } from '../../ui/time';
import { useUrlChoice } from '../../ui/url-state';
import { alertsPath } from '../alerts/alerts-path';
import { WatchButton } from './watch-button';

const MAX_SOURCES_NAMED = 5;
const LISTS = [
  { id: 'findings', label: 'Findings' },
  { id: 'all', label: 'All Notices' },
  { id: 'terms', label: 'Watch List' },
] as const;

function NoticeDetails({ notice }: { notice: LeakNotice }): ReactElement {
  return (
    <>
      <Section title={notice.title}>
        <p>{notice.description || <Muted>The notice has no description.</Muted>}</p>
      </Section>
      {notice.type === 'leak' && <Notice tone="info">{LEAK_CAVEAT}</Notice>}
      <Card padded>
        <Facts facts={noticeFacts(notice)} />
      </Card>
    </>
  );
}

function AlertsLink({ terms }: { terms: string[] }): ReactElement | null {
  if (terms.length === 0) return null;
  const q = `detector:leak-watch and signature:(${terms.map(quoteQueryValue).join(' or ')})`;
  return (
    <LinkButton icon={Siren} to={alertsPath(q, 'all')}>
      View Alerts
    </LinkButton>
  );
}

function Provenance({ sources }: LeakSummary): ReactElement {
  return (
    <small>
      <Muted>
        {sources.slice(0, MAX_SOURCES_NAMED).map(({ name, notices, deliveredAt }) => (
          <span key={name}>
            {name}: {pluralise(notices, 'notice')} (<Ago time={deliveredAt} />
            ).{' '}
          </span>
        ))}
        {LEAK_CAVEAT}
      </Muted>
    </small>
  );
}

/** Leak and breach notices: those that name a watched term, all of them, and the terms. */
export function DarkWebIntel(): ReactElement {
  const summary = useCall(api.leakNotices.summary);
  const [{ id: show }] = useUrlChoice('show', LISTS);
  const [params, setParams] = useSearchParams();
  // The lists have different fields, so one's filter and order are not carried to another.
  const choose = (id: string): void => setParams({ tab: params.get('tab') ?? '', show: id });
  const toolbar = (
    <Row>
      <Segments label="List" choices={LISTS} value={show} onChange={choose} />
      <WatchButton />
    </Row>
  );
  const empty = <Loaded query={summary}>{(counted) => <Empty {...noFindings(counted)} />}</Loaded>;
  const stale = summary.data && staleNotices(summary.data, new Date(summary.dataUpdatedAt));
  return (
    <Stack>
      {stale && <Notice tone="medium">{stale}</Notice>}
      {show === 'terms' ? (
        <ViewList
          key={show}
          view={watchedTermsView}
          noun="Watched term"
          example="kind:domain"
          toolbar={toolbar}
          extraActions={({ term, findings }) => <AlertsLink terms={findings > 0 ? [term] : []} />}
        />
      ) : (
        <ViewList
          key={show}
          view={show === 'all' ? allNoticesView : findingsView}
          filters={{ show }}
          noun="Notice"
          example="type:leak"
          toolbar={toolbar}
          empty={show === 'findings' ? empty : undefined}
          details={(notice) => <NoticeDetails notice={notice} />}
          extraActions={({ matches }) => <AlertsLink terms={matches.map(({ term }) => term)} />}
        />
      )}
      {summary.data && <Provenance {...summary.data} />}
    </Stack>
  );
}
