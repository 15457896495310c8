import type { Severity } from '@parapet/core';
import { under, type Sender } from './sender';

const SEVERITIES: Record<Severity, string> = {
  info: 'info',
  low: 'info',
  medium: 'warning',
  high: 'error',
  critical: 'critical',
};
const MOST_SEPARATE_PAGES = 10;

export const pagerduty: Sender<'pagerduty'> = {
  // An incident resolves by its alert's key, so alerts go one by one unless there is a storm.
  split(notices) {
    const raised = notices.filter(({ type }) => type !== 'closed');
    if (raised.length <= MOST_SEPARATE_PAGES) return notices.map((notice) => [notice]);
    return [raised, ...notices.filter(({ type }) => type === 'closed').map((notice) => [notice])];
  },

  send({ url, token }, { id, title, text, link, severity, notices }, line) {
    const only = notices.length === 1 ? notices[0] : undefined;
    return line.postJson(
      under(url, '/v2/enqueue'),
      JSON.stringify({
        routing_key: token,
        event_action: only?.type === 'closed' ? 'resolve' : 'trigger',
        dedup_key: `parapet-${only?.alertId ?? id}`,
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
