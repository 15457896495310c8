import { code, text, time, type Cell } from '@parapet/api-client';
import {
  formatDuration,
  formatJsonCondition,
  formatPercent,
  pluralise,
  type MonitorType,
  type Website,
  type WebsiteSettings,
} from '@parapet/core';
import type { Section } from '../text/details';

export type Setting = keyof WebsiteSettings;

const ONLY_FOR: [MonitorType[], Setting[]][] = [
  [
    ['http', 'tcp', 'dns'],
    ['url', 'timeout', 'ipFamily', 'reference'],
  ],
  [['dns'], ['dnsRecordType', 'dnsServer', 'dnsExpected']],
  [['http'], ['method', 'headers', 'body', 'authMethod', 'authUser', 'authSecret']],
  [['http'], ['acceptedStatuses', 'maxRedirects', 'keyword', 'absentKeyword', 'jsonConditions']],
  [['http'], ['verifyTls', 'caCertificate', 'sslMonitoring', 'securityScanning']],
];

/** Whether a monitor of this type heeds the setting. */
export function heeds(type: MonitorType, setting: string): boolean {
  const [types] = ONLY_FOR.find(([, settings]) => settings.includes(setting as Setting)) ?? [];
  return types?.includes(type) ?? true;
}

// An address with no host is refused for itself, and should not be blamed on its name as well.
export const defaultName = (url: string): string =>
  (URL.canParse(url) && new URL(url).host) || 'Website';

type Row = [keyof Website, string, Cell];

const onOrOff = (isOn: boolean): Cell => text(isOn ? 'On' : 'Off');

export function settingsSection(site: Website): Section {
  const { authMethod, latencyLimit } = site;
  const rows: Row[] = [
    ['id', 'ID', code(site.id)],
    ['nextCheckAt', 'Next check', time(site.nextCheckAt)],
    ['checkInterval', 'Interval', text(`${site.checkInterval} s`)],
    ['retryInterval', 'Retry after', text(`${site.retryInterval} s`)],
    ['failuresBeforeAlert', 'Down after', text(pluralise(site.failuresBeforeAlert, 'failure'))],
    ['uptimeThreshold', 'Threshold', text(formatPercent(site.uptimeThreshold))],
    ['alertsEnabled', 'Alerts', onOrOff(site.alertsEnabled)],
    ['reference', 'Reference', text(site.reference ? 'Yes' : '')],
    ['timeout', 'Time-out', text(`${site.timeout} s`)],
    ['latencyLimit', 'Latency limit', text(latencyLimit ? formatDuration(latencyLimit) : '')],
    ['ipFamily', 'IP family', text(site.ipFamily === 'any' ? '' : site.ipFamily)],
    ['method', 'Method', code(site.method)],
    ...Object.entries(site.headers).map((header): Row => [
      'headers',
      'Header',
      code(header.join(': ')),
    ]),
    ['body', 'Body', code(site.body)],
    ['authMethod', 'Authentication', text(authMethod === 'none' ? '' : authMethod)],
    ['authUser', 'User', text(authMethod === 'basic' ? site.authUser : '')],
    ['acceptedStatuses', 'Accepts', text(site.acceptedStatuses.join(', '))],
    ['maxRedirects', 'Redirects', text(String(site.maxRedirects))],
    ['keyword', 'Must contain', text(site.keyword)],
    ['absentKeyword', 'Must not contain', text(site.absentKeyword)],
    ['jsonConditions', 'JSON', code(site.jsonConditions.map(formatJsonCondition).join('; '))],
    ['verifyTls', 'Verify TLS', onOrOff(site.verifyTls)],
    ['caCertificate', 'Authority', text(site.caCertificate && 'Its own')],
    ['sslMonitoring', 'Certificate check', onOrOff(site.sslMonitoring)],
    ['securityScanning', 'Security check', onOrOff(site.securityScanning)],
    ['dnsRecordType', 'Record type', code(site.dnsRecordType)],
    ['dnsServer', 'DNS server', code(site.dnsServer)],
    ['dnsExpected', 'Expects', code(site.dnsExpected)],
  ];
  return {
    title: 'Settings',
    rows: rows
      .filter(([setting, , cell]) => cell.kind !== 'none' && heeds(site.type, setting))
      .map(([, label, cell]) => [text(label), cell]),
  };
}
