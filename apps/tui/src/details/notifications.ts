import {
  ago,
  badge,
  channelBadge,
  code,
  deliveryBadge,
  quantity,
  text,
  time,
} from '@parapet/api-client';
import { CHANNEL_LABELS, pluralise, type Channel, type Delivery } from '@parapet/core';
import type { Details } from '../text/details';

export function channelDetails(channel: Channel): Details {
  const { reminderMinutes } = channel;
  return {
    title: channel.name,
    summary: channel.lastError ?? undefined,
    fields: {
      Status: badge(channelBadge(channel)),
      Kind: text(CHANNEL_LABELS[channel.kind]),
      Host: code(channel.host),
      Severity: text(`${channel.minSeverity} and above`),
      Detectors: text(channel.detectors.join(', ')),
      Tags: text(channel.tags.join(', ')),
      Filter: code(channel.filter),
      Organisations: text(channel.everyOrganisation ? 'Every client too' : null),
      Reminders: text(reminderMinutes ? `Every ${pluralise(reminderMinutes, 'minute')}` : 'None'),
      Recoveries: text(channel.recoveries ? 'Sent' : 'Not sent'),
      Messages: text(channel.messages ? 'From the contact and support forms' : null),
      'Last tried': ago(channel.lastAttemptAt),
      Id: code(channel.id),
    },
  };
}

export function deliveryDetails(delivery: Delivery): Details {
  return {
    title: delivery.title,
    summary: delivery.error ?? undefined,
    fields: {
      Status: badge(deliveryBadge(delivery)),
      Channel: text(delivery.channelName),
      Attempts: quantity(delivery.attempts),
      Queued: time(delivery.createdAt),
      'Next attempt': time(delivery.nextAttemptAt),
      Sent: time(delivery.sentAt),
    },
  };
}
