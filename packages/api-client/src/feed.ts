import { defang, pluralise, type Alert, type Push, type Severity } from '@parapet/core';
import { formatCoins } from './views/coins';

export const MAX_FEED_EVENTS = 100;

export interface FeedEvent {
  id: number;
  type: Push['type'];
  severity: Severity;
  message: string;
  service: string;
  timestamp: string;
  alertId?: string;
}

type FeedText = Pick<FeedEvent, 'severity' | 'message' | 'service' | 'alertId'>;

function alertChange({ status, verdict }: Alert): string {
  if (status === 'closed') return verdict ? 'Closed' : 'Resolved';
  return status === 'acknowledged' ? 'Acknowledged' : 'Updated';
}

/** What a push says to someone watching the feed, or null when it only keeps figures fresh. */
export function describePush({ type, data }: Push): FeedText | null {
  switch (type) {
    case 'alert_opened':
      return { service: 'Alerts', severity: data.severity, message: data.title, alertId: data.id };
    case 'alert_updated':
      return {
        service: 'Alerts',
        severity: data.status === 'open' ? data.severity : 'info',
        message: `${alertChange(data)}: ${data.title}`,
        alertId: data.id,
      };
    case 'website_status_changed':
      return {
        service: 'Website Monitoring',
        severity: data.status === 'error' ? 'medium' : 'info',
        message:
          data.status === 'error'
            ? `${data.name} failed a check: ${data.errorMessage}`
            : `${data.name} is ${data.status === 'paused' ? 'paused' : 'online'}`,
      };
    case 'import_finished':
      return {
        service: 'Imports',
        severity: data.status === 'failed' ? 'medium' : 'info',
        message:
          data.status === 'done'
            ? `${data.file}: ${pluralise(data.records, 'record')}, ${pluralise(data.alerts, 'alert')}`
            : `${data.file}: ${data.error ?? data.status}`,
      };
    case 'threat_intelligence_updated': {
      const others = data.count > 1 ? ` and ${pluralise(data.count - 1, 'other')}` : '';
      return {
        service: 'Advanced Threat Intel',
        severity: 'high',
        message: `New threat IOC detected: ${defang(data.ioc)}${others}`,
      };
    }
    case 'zero_day_detected':
      return {
        service: 'Zero-Day Detection',
        severity: 'critical',
        message: `Zero-day exploit detected: ${data.exploitSignature}`,
      };
    case 'network_threat_detected':
      return {
        service: 'Network Forensics',
        severity: data.severity,
        message: data.description,
        alertId: data.id,
      };
    case 'ransomware_payment_detected':
      return {
        service: 'Crypto Tracking',
        severity: 'critical',
        message: `Ransomware payment detected: ${formatCoins(data.amountUnits, data.currency)} to ${data.ransomwareFamily}`,
        alertId: data.alertId ?? undefined,
      };
    default:
      return null;
  }
}

/** Newest first. Returns the same array when the push adds nothing. */
export function addToFeed(feed: readonly FeedEvent[], push: Push, now: Date): readonly FeedEvent[] {
  const text = describePush(push);
  if (!text) return feed;
  const event = { ...text, id: (feed[0]?.id ?? 0) + 1, type: push.type };
  // An outage updates its alert at every check, which would soon push all else out.
  // A network threat takes the place of its alert's own line.
  const isRepeated = ({ alertId, message }: FeedEvent): boolean =>
    ['alert_updated', 'network_threat_detected'].includes(push.type) &&
    alertId === text.alertId &&
    message === text.message;
  const earlier = feed.filter((known) => !isRepeated(known)).slice(0, MAX_FEED_EVENTS - 1);
  return [{ ...event, timestamp: now.toISOString() }, ...earlier];
}
