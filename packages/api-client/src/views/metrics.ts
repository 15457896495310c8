import { formatCount, NO_VALUE, type MetricName, type SecurityMetrics } from '@parapet/core';

/** The figures that dashboards show, in order. `short` is for where the label has no room. */
export const DASHBOARD_METRICS = [
  { name: 'activeThreats', label: 'Active Threats', short: 'Threats' },
  { name: 'systemUptime', label: 'System Uptime', short: 'Uptime' },
  { name: 'events', label: 'Events', short: 'Events' },
  { name: 'indicators', label: 'Indicators', short: 'Indicators' },
  { name: 'blockedAttacks', label: 'Blocked Attacks', short: 'Blocked' },
  { name: 'protectedClients', label: 'Protected Clients', short: 'Clients' },
] as const satisfies readonly { name: MetricName; label: string; short: string }[];

export function metricText(metrics: SecurityMetrics, name: MetricName): string {
  const value = metrics[name];
  if (value === null) return NO_VALUE;
  return typeof value === 'number' ? formatCount(value) : value;
}
