import {
  allNoticesView,
  findingsView,
  noFindings,
  staleNotices,
  watchedSentence,
  watchedTermsView,
} from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, mayCall, type LeakNotice } from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { noticeDetails } from '../../details/leak-notice';
import { DetailsPanel, type DetailsProps } from '../../ui/details-panel';
import { textField, type FormSpec } from '../../ui/form-fields';
import { bind } from '../../ui/keys/key-table';
import { ListBrowser } from '../../ui/list-browser';
import type { NamedView } from '../../ui/named-view';
import { useShell } from '../../ui/shell-context';
import type { ScreenProps } from '../../ui/space';
import { useNow } from '../../ui/use-now';

const { create } = api.watchedTerms;

const WATCH_FORM: FormSpec = {
  title: 'Watch a domain or a company name',
  endpoint: create,
  initial: {},
  fields: () => [textField('term', 'Domain or name', 'such as example.com')],
  save: async (client, { term }) =>
    watchedSentence(await client.call(create, { body: { term: term as string } })),
};

function NoticeDetails({ item, ...place }: DetailsProps<LeakNotice>): ReactElement {
  return <DetailsPanel title="Notice" details={noticeDetails(item)} {...place} />;
}

function Leaks({ size }: ScreenProps): ReactElement {
  const now = useNow();
  const [all, setAll] = useState(false);
  const { data: summary } = useCall(api.leakNotices.summary);
  const findings = summary ? { ...findingsView, empty: noFindings(summary) } : findingsView;
  const stale = summary && staleNotices(summary, now) ? ' (none new for over a week)' : '';
  return (
    <ListBrowser
      key={String(all)}
      view={all ? allNoticesView : findings}
      title={`${all ? 'All notices' : 'Notices that name you'}${stale}`}
      query={{ show: all ? 'all' : 'findings' }}
      keys={[bind('allNotices', () => setAll(!all))]}
      Details={NoticeDetails}
      size={size}
    />
  );
}

function WatchList({ size }: ScreenProps): ReactElement {
  const { identity, fill } = useShell();
  const keys = mayCall(identity, create) ? [bind('add', () => fill(WATCH_FORM))] : [];
  return <ListBrowser view={watchedTermsView} keys={keys} size={size} />;
}

export const DARK_WEB_VIEWS: NamedView[] = [
  {
    name: 'leaks',
    aliases: ['dark-web'],
    about: 'Leak notices',
    web: '/advanced-threat-intelligence?tab=dark-web',
    list: findingsView,
    holds: [allNoticesView],
    Screen: Leaks,
  },
  {
    name: 'watched',
    aliases: ['terms'],
    about: 'Names watched for in leak notices',
    web: '/advanced-threat-intelligence?tab=dark-web&show=terms',
    list: watchedTermsView,
    Screen: WatchList,
  },
];
