import type { Severity } from '@parapet/core';
import type { Notice } from '../notice';
import { under, type Sender } from './sender';

const SEVERITIES: Record<Severity, string> = {
  info: 'info',
  low: 'info',
  medium: 'warning',
  high: 'error',
  critical: 'critical',
};
const MOST_SEPARATE_PAGES = 10;

const isClosing = ({ type }: Notice): boolean => type === 'closed';

/** One part for each digest whose last alert has closed. */
function finishedDigests(notices: Notice[], unfinished: ReadonlySet<string>): Notice[][] {
  const parts = new Map<string, Notice[]>();
  for (const notice of notices.filter(isClosing)) {
    const { digestId } = notice;
    if (!digestId || unfinished.has(digestId)) continue;
    if (!parts.get(digestId)?.push(notice)) parts.set(digestId, [notice]);
  }
  return [...parts.values()];
}

export const pagerduty: Sender<'pagerduty'> = {
  // An incident resolves by its key, so alerts go one by one unless there is a storm. PagerDuty
  // escalates by itself, and gets no reminders.
  split(notices, unfinished) {
    const own = notices.filter(({ type, digestId }) => type !== 'reminder' && !digestId);
    const opened = own.filter(({ type }) => type === 'opened');
    const storm = opened.length > MOST_SEPARATE_PAGES ? opened : [];
    const inStorm = new Set(storm.map(({ alertId }) => alertId));
    const latest = new Map(own.map(({ alertId, type }) => [alertId, type]));
    // Nothing would ever resolve an incident for alerts that are over already.
    const lasting = storm.filter(({ alertId }) => latest.get(alertId) !== 'closed');
    return [
      ...finishedDigests(notices, unfinished),
      ...(lasting.length > 0 ? [lasting] : []),
      ...own.filter(({ alertId }) => !inStorm.has(alertId)).map((notice) => [notice]),
    ];
  },

  send({ url, token }, { id, title, text, link, severity, notices }, line) {
    const [first] = notices;
    const alertId = notices.length === 1 ? first?.alertId : null;
    return line.postJson(
      under(url, '/v2/enqueue'),
      JSON.stringify({
        routing_key: token,
        event_action: notices.every(isClosing) ? 'resolve' : 'trigger',
        dedup_key: `parapet-${first?.digestId ?? alertId ?? id}`,
        payload: {
          summary: title,
          source: new URL(link).host,
          severity: SEVERITIES[severity],
          custom_details: { text },
        },
        links: [{ href: link, text: 'Open in Parapet' }],
      }),
    );
  },
};
