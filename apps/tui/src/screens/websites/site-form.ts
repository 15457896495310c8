import {
  api,
  DNS_RECORD_TYPES,
  HTTP_METHODS,
  monitorTypeOf,
  WEBSITE_DEFAULTS,
  type MonitorType,
  type Website,
  type WebsiteChanges,
} from '@parapet/core';
import { defaultName, heeds } from '../../details/website-settings';
import type { Choice } from '../../ui/choice';
import {
  choiceField,
  listField,
  longField,
  numberField,
  switchField,
  textField,
  type FormSpec,
} from '../../ui/form-fields';
import { requestFields, requestValues, withRequestSettings } from './request-fields';

export const TAGS_FIELD = listField('tags', 'Tags', 'separated by commas');
const PUSH_FIELD = switchField('push', 'Push monitor');

const FIELDS = [
  textField('url', 'URL', 'https://…, tcp://host:port or dns://name'),
  textField('name', 'Name'),
  textField('description', 'Description'),
  TAGS_FIELD,
  numberField('checkInterval', 'Interval', 'seconds, 60 or more'),
  numberField('failuresBeforeAlert', 'Down after', 'failures in a row'),
  numberField('uptimeThreshold', 'Uptime threshold', 'percent, 90 to 100'),
  numberField('timeout', 'Time-out', 'seconds'),
  numberField('latencyLimit', 'Latency limit', 'milliseconds; empty for none'),
  choiceField('method', 'Method', HTTP_METHODS),
  listField('acceptedStatuses', 'Accepted statuses', 'such as 200, 301-308'),
  textField('keyword', 'Must contain'),
  textField('absentKeyword', 'Must not contain'),
  numberField('maxRedirects', 'Redirects', 'the most to follow'),
  switchField('verifyTls', 'Verify TLS'),
  longField('caCertificate', 'Own authority', 'paste its certificate, in PEM'),
  choiceField('dnsRecordType', 'Record type', DNS_RECORD_TYPES),
  textField('dnsServer', 'DNS server', "empty for the system's"),
  textField('dnsExpected', 'Expected record'),
  switchField('sslMonitoring', 'Certificate check'),
  switchField('securityScanning', 'Security check'),
  switchField('alertsEnabled', 'Alerts'),
];

type Values = WebsiteChanges & { push?: boolean };

const typeOf = ({ push, url = '' }: Values): MonitorType => (push ? 'push' : monitorTypeOf(url));

function fieldsFor(values: Values): typeof FIELDS {
  const heeded = FIELDS.filter(({ name }) => heeds(typeOf(values), name));
  const method = heeded.findIndex(({ name }) => name === 'method');
  return method < 0 ? heeded : heeded.toSpliced(method + 1, 0, ...requestFields(values));
}

export function pushUrlNotice(pushUrl: string): Choice {
  return {
    title: 'Have the job call this address. It is shown only once',
    question: pushUrl,
    options: [{ label: 'Done' }],
  };
}

export function addSiteForm(choose: (choice: Choice) => void): FormSpec {
  return {
    title: 'Add a website',
    endpoint: api.websites.create,
    initial: WEBSITE_DEFAULTS,
    fields: (values) => fieldsFor(values).toSpliced(values.push ? 0 : 1, 0, PUSH_FIELD),
    async save(client, changes) {
      const { push, ...settings }: Values = withRequestSettings(changes, WEBSITE_DEFAULTS);
      const name = settings.name || (push ? '' : defaultName(settings.url ?? ''));
      const body = { ...settings, name, type: typeOf({ push, ...settings }) };
      const site = await client.call(api.websites.create, { body });
      if (site.pushUrl) choose(pushUrlNotice(site.pushUrl));
      return `Monitoring ${site.name}`;
    },
  };
}

export function editSiteForm(site: Website): FormSpec {
  return {
    title: `Edit ${site.name}`,
    endpoint: api.websites.update,
    initial: { ...site, ...requestValues(site), push: site.type === 'push' },
    fields: fieldsFor,
    async save(client, typed) {
      const changes = withRequestSettings(typed, site);
      const body = { ...changes, ...(changes.url && { type: typeOf(changes) }) };
      const { name } = await client.call(api.websites.update, { params: { id: site.id }, body });
      return `Saved ${name}`;
    },
  };
}
