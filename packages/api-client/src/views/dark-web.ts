import {
  api,
  DAY,
  formatAgo,
  pluralise,
  type LeakNotice,
  type LeakSummary,
  type WatchedTerm,
} from '@parapet/core';
import { ago, badge, code, quantity, severityBadge, text, time, type Cell } from './cell';
import { defineView, type RowAction, type View } from './view';

const STALE_AFTER = 7 * DAY;

export const LEAK_CAVEAT =
  "A leak notice is a criminal's claim, relayed by a public tracker. Parapet never visits or links to leak sites.";

const kindOf = ({ type }: LeakNotice): Cell => text(type === 'leak' ? 'Leak claim' : 'Breach');
const riskOf = ({ riskLevel }: LeakNotice): Cell => badge(riskLevel && severityBadge(riskLevel));
const termsOf = ({ matches }: LeakNotice): Cell =>
  text(matches.map(({ term, asVictim }) => (asVictim ? term : `${term} (mentioned)`)).join(', '));

export function noticeFacts(notice: LeakNotice): Record<string, Cell> {
  const { type, verified } = notice;
  const bySource = verified === null ? null : verified ? 'Yes, by its source' : 'No';
  return {
    Risk: riskOf(notice),
    Matches: termsOf(notice),
    Type: kindOf(notice),
    'Claimed by': text(notice.group),
    Verified: text(type === 'leak' ? "No: it is a criminal's claim" : bySource),
    Domain: code(notice.domain),
    Accounts: quantity(notice.accounts),
    Exposed: text(notice.dataClasses.join(', ')),
    Source: text(notice.source),
    Discovered: time(notice.discoveredAt),
  };
}

/** What an empty list of findings means: only with terms and notices is it "nothing found". */
export function noFindings({ terms, notices }: LeakSummary): View['empty'] {
  if (terms === 0) return watchedTermsView.empty;
  if (notices === 0) return allNoticesView.empty;
  return {
    title: 'Nothing found',
    hint: `Checked ${pluralise(terms, 'watched term')} against ${pluralise(notices, 'notice')}.`,
  };
}

export function staleNotices({ sources: [newest] }: LeakSummary, now: Date): string | null {
  return newest && now.getTime() - Date.parse(newest.deliveredAt) > STALE_AFTER
    ? `The last notices arrived ${formatAgo(newest.deliveredAt, now)}, so newer leaks are not checked.`
    : null;
}

export const allNoticesView = defineView({
  title: 'All notices',
  endpoint: api.leakNotices.list,
  id: (notice) => notice.id,
  empty: {
    title: 'Not checked: no source has delivered a notice',
    hint: 'Turn on RansomLook or Have I Been Pwned under Sources, or import a saved reply of either.',
    command: 'parapet import recent.json',
  },
  columns: [
    { title: 'Risk', cell: riskOf },
    { title: 'Victim', cell: ({ title }) => text(title), sort: 'title', priority: 'main' },
    { title: 'Matches', cell: termsOf, narrowest: 14 },
    { title: 'Type', cell: kindOf, sort: 'type' },
    { title: 'Claimed by', cell: ({ group }) => text(group), sort: 'group', priority: 'low' },
    { title: 'Source', cell: ({ source }) => text(source), sort: 'source', priority: 'low' },
    { title: 'Discovered', cell: ({ discoveredAt }) => ago(discoveredAt), sort: 'discoveredAt' },
  ],
});

/** Give it `noFindings` as its empty state, once the summary has loaded. */
export const findingsView = defineView({
  ...allNoticesView,
  title: 'Leaks',
  empty: { title: 'No findings', hint: 'It is not yet known whether anything was checked.' },
});

export const stopWatching: RowAction<WatchedTerm> = {
  label: 'Stop watching',
  key: 'd',
  endpoint: api.watchedTerms.remove,
  confirm: ({ term }) =>
    `Stop watching ${term}? Notices that name it will open no alert. Its alerts stay.`,
  async run(client, { id, term }) {
    await client.call(api.watchedTerms.remove, { params: { id } });
    return `Stopped watching ${term}`;
  },
};

export const watchedSentence = ({ term, findings }: WatchedTerm): string =>
  `Watching ${term}${findings > 0 ? `: named in ${pluralise(findings, 'stored notice')}` : ''}`;

export const watchedTermsView = defineView({
  title: 'Watch list',
  endpoint: api.watchedTerms.list,
  id: (term) => term.id,
  empty: {
    title: 'Nothing is watched',
    hint: 'Add your domains and company names, to be alerted when a leak or breach notice names them.',
    command: 'parapet watch add example.com',
  },
  columns: [
    { title: 'Term', cell: ({ term }) => text(term), sort: 'term', priority: 'main' },
    { title: 'Kind', cell: ({ kind }) => text(kind), sort: 'kind' },
    { title: 'Findings', cell: ({ findings }) => quantity(findings) },
    { title: 'Added by', cell: ({ addedBy }) => text(addedBy), sort: 'addedBy', priority: 'low' },
    { title: 'Added', cell: ({ addedAt }) => ago(addedAt), sort: 'addedAt', priority: 'low' },
  ],
  actions: [stopWatching],
});
