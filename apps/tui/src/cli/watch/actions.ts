import {
  allNoticesView,
  noFindings,
  staleNotices,
  stopWatching,
  watchedSentence,
  watchedTermsView,
} from '@parapet/api-client';
import { api, foldCase, quoteQueryValue, type NewTerm } from '@parapet/core';
import { noticeDetails } from '../../details/leak-notice';
import type { Context } from '../context';
import { CommandError } from '../exit';
import { listing, type ListInput } from '../listing';

export async function addTerm({ client, output }: Context, body: NewTerm): Promise<void> {
  const term = await client.call(api.watchedTerms.create, { body });
  output.done(watchedSentence(term));
  output.row(watchedTermsView, term);
}

export async function listTerms(context: Context, input: ListInput): Promise<void> {
  await listing(watchedTermsView)(context, input);
  const domains = await context.client.call(api.watchedTerms.suggestions);
  if (domains.length > 0) context.output.note(`Monitored, but not watched: ${domains.join(', ')}`);
}

export async function removeTerm(context: Context, input: { term: string }): Promise<void> {
  const found = (await context.client.all(api.watchedTerms.list)).find(
    ({ id, term }) => id === input.term || foldCase(term) === foldCase(input.term),
  );
  if (!found) throw new CommandError(`There is no "${input.term}" in \`parapet watch list\``);
  await context.perform(stopWatching, found);
}

export async function listNotices(
  context: Context,
  { all, ...input }: ListInput & { all?: true },
): Promise<void> {
  const summary = await context.client.call(api.leakNotices.summary);
  const empty = noFindings(summary);
  await listing({ ...allNoticesView, empty })(context, { ...input, ...(all && { show: 'all' }) });
  // As a warning, so that a script's `[]` is not taken for a clean result either.
  const { terms, notices } = summary;
  if (notices === 0) context.output.warn('Nothing was checked: no source has delivered a notice.');
  else if (terms === 0 && !all) context.output.warn('Nothing was checked: no term is watched.');
  const stale = staleNotices(summary, new Date());
  if (stale) context.output.warn(stale);
}

export async function showNotice(
  { client, output }: Context,
  { id }: { id: string },
): Promise<void> {
  const query = { show: 'all', q: `id:${quoteQueryValue(id)}` } as const;
  const [notice] = await client.call(api.leakNotices.list, { query });
  if (!notice) throw new CommandError(`No notice has the id ${id}. See \`parapet leak list\`.`);
  output.details(notice, noticeDetails(notice));
}
