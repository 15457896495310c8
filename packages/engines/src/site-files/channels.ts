import { newChannelSchema, type NewChannel } from '@parapet/core';
import { asLine, textOf, type Fields } from './loose';
import type { SiteDraft } from './site-draft';
import type { Entry } from './site-file';

export interface ForeignChannel {
  name: string;
  /** As the other product calls it. */
  type: string;
  /** Undefined for a kind that Parapet lacks. */
  settings: Fields | undefined;
  notes: string[];
  /** The monitors that told it. */
  sites: SiteDraft[];
}

/** The bare addresses in `Ops <ops@example.com>, b@example.com`. */
export const mailboxesIn = (...values: unknown[]): string[] =>
  values.flatMap((value) => textOf(value).split(/[\s<>,;"]+/)).filter((one) => one.includes('@'));

/** It hears only of websites; of tagged ones, unless every monitor told it. Call before `finish`. */
export function channelEntry(channel: ForeignChannel, monitors: number): Entry<NewChannel> {
  const name = asLine(channel.name, 90) || asLine(channel.type, 90) || 'Unnamed';
  if (!channel.settings)
    return { name, settings: null, notes: [`Parapet has no ${asLine(channel.type, 40)} channel`] };
  const tag = `notify:${name.replace(/\*+$/, '')}`;
  const tags = channel.sites.length < monitors ? [tag] : [];
  const given = Object.entries(channel.settings).filter(([, value]) => (value ?? '') !== '');
  const { data, error } = newChannelSchema.safeParse({
    ...Object.fromEntries(given),
    name,
    tags,
    detectors: ['website*'],
  });
  if (error) return { name, settings: null, notes: error.issues.map(({ message }) => message) };
  if (tags.length > 0) for (const site of channel.sites) site.tag(tag);
  return { name, settings: data, notes: channel.notes };
}
