import { formatCount, NO_VALUE, type MetricName, type SecurityMetrics } from '@parapet/core';

/** The figures that dashboards show, in order. */
export const DASHBOARD_METRICS = [
  { name: 'activeThreats', label: 'Active Threats' },
  { name: 'systemUptime', label: 'System Uptime' },
  { name: 'events', label: 'Events' },
  { name: 'indicators', label: 'Indicators' },
  { name: 'blockedAttacks', label: 'Blocked Attacks' },
  { name: 'protectedClients', label: 'Protected Clients' },
] as const satisfies readonly { name: MetricName; label: string }[];

export function metricText(metrics: SecurityMetrics, name: MetricName): string {
  const value = metrics[name];
  if (value === null) return NO_VALUE;
  return typeof value === 'number' ? formatCount(value) : value;
}
