import {
  api,
  compileMatcher,
  parseQuery,
  SEVERITIES,
  type Alert,
  type Severity,
} from '@parapet/core';
import type { ChannelRow } from './notification.entity';

type AlertTest = (alert: Alert) => boolean;

export const isWorse = (severity: Severity, than: Severity): boolean =>
  SEVERITIES.indexOf(severity) > SEVERITIES.indexOf(than);

/** Throws a `QueryError` for a filter that does not parse. */
export function alertFilter(filter: string, now: Date): AlertTest {
  const { fields } = api.alerts.list.list;
  return compileMatcher(parseQuery(filter, { fields, strict: true, now }), fields);
}

/** An empty list takes everything, and a final `*` stands for any ending. */
function takes(wanted: string[], names: string[]): boolean {
  const matches = (pattern: string, name: string): boolean =>
    pattern.endsWith('*') ? name.startsWith(pattern.slice(0, -1)) : name === pattern;
  return (
    wanted.length === 0 ||
    wanted.some((pattern) =>
      names.some((name) => matches(pattern.toLowerCase(), name.toLowerCase())),
    )
  );
}

export function routeOf(channel: ChannelRow, now: Date): AlertTest {
  const passes = alertFilter(channel.filter, now);
  return (alert) =>
    (channel.everyOrganisation || alert.organisationId === channel.organisationId) &&
    !isWorse(channel.minSeverity, alert.severity) &&
    takes(channel.detectors, [alert.detector]) &&
    takes(channel.tags, alert.tags) &&
    passes(alert);
}
