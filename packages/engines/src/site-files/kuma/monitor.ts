import { isIPv4, isIPv6 } from 'node:net';
import { jsonConditionSchema, MAX_CHECK_TIMEOUT } from '@parapet/core';
import {
  asLine,
  fieldsOf,
  isFields,
  isOn,
  jsonIn,
  listOf,
  textOf,
  textsOf,
  type Fields,
} from '../loose';
import { SiteDraft } from '../site-draft';

const BODY_TYPES: Record<string, string> = {
  xml: 'text/xml; charset=utf-8',
  form: 'application/x-www-form-urlencoded',
};
const SIGN_INS: Record<string, string> = {
  ntlm: 'NTLM',
  'oauth2-cc': 'OAuth 2',
  mtls: 'client certificate',
};
/** The part of JSONata that is only a path. A hyphen outside back quotes is a minus. */
const PLAIN_PATH = /^(\.[\p{L}_][\p{L}\d_]*|\.`[^`"]+`|\[-?\d+\])+$/u;

const bracketed = (host: string): string => (isIPv6(host) ? `[${host}]` : host);

function jsonQuery(draft: SiteDraft, monitor: Fields): void {
  const query = textOf(monitor.jsonpath).trim() || '$';
  const operator = textOf(monitor.jsonpathoperator) || '==';
  const value = textOf(monitor.expectedvalue);
  if (query === '$' && operator === 'contains') return draft.set({ keyword: value });
  const steps = /^\$($|[.[])/.test(query) ? query.slice(1) : `.${query}`;
  const path = `$${steps.replace(/\.`([^`]+)`/g, '["$1"]')}`;
  const { data } = jsonConditionSchema.safeParse({ path, operator, value });
  if (data && PLAIN_PATH.test(steps)) draft.set({ jsonConditions: [data] });
  else
    draft.weaken(
      'Its JSON query is more than a plain path and a comparison, so only the status is checked',
    );
}

function signIn(draft: SiteDraft, monitor: Fields): void {
  // Before Kuma offered a choice of methods, a user name meant basic.
  const method =
    'authmethod' in monitor ? textOf(monitor.authmethod) : monitor.basicauthuser ? 'basic' : '';
  if (method === 'basic') {
    draft.set({
      authMethod: method,
      authUser: textOf(monitor.basicauthuser),
      authSecret: textOf(monitor.basicauthpass),
    });
  } else if (method === 'bearer') {
    draft.set({ authMethod: method, authUser: '', authSecret: textOf(monitor.bearertoken) });
  } else if (method && (method !== 'mtls' || monitor.tlscert)) {
    draft.hold(`Parapet has no ${SIGN_INS[method] ?? asLine(method, 20)} sign-in`);
  }
}

function web(draft: SiteDraft, monitor: Fields): void {
  const given = jsonIn(textOf(monitor.headers).trim() || '{}');
  const headers = textsOf(isFields(monitor.headers) ? monitor.headers : given);
  if (!isFields(given)) draft.hold('Its headers are not valid JSON');
  const body = textOf(monitor.body);
  const bodyType = BODY_TYPES[textOf(monitor.httpbodyencoding)];
  if (body && bodyType && !Object.keys(headers).some((name) => /^content-type$/i.test(name)))
    headers['Content-Type'] = bodyType;
  const statuses = jsonIn(
    monitor.acceptedstatuscodes ?? monitor.acceptedstatuscodesjson ?? ['200-299'],
  );
  const keyword = monitor.type === 'keyword' ? textOf(monitor.keyword) : '';
  const inverted = isOn(monitor.invertkeyword);
  draft.set({
    type: 'http',
    method: textOf(monitor.method).toUpperCase() || 'GET',
    headers,
    body,
    acceptedStatuses: listOf(statuses).map(textOf),
    keyword: inverted ? '' : keyword,
    absentKeyword: inverted ? keyword : '',
    jsonConditions: [],
    verifyTls: !isOn(monitor.ignoretls),
    caCertificate: textOf(monitor.tlsca),
    authMethod: 'none',
    authUser: '',
    authSecret: '',
  });
  draft.address(textOf(monitor.url).trim());
  signIn(draft, monitor);
  draft.fit('maxRedirects', Number(monitor.maxredirects ?? 10));
  draft.fit(
    'timeout',
    Number(monitor.timeout) || Math.min(Number(monitor.interval ?? 60) * 0.8, MAX_CHECK_TIMEOUT),
  );
  if (monitor.type === 'json-query') jsonQuery(draft, monitor);
  if (monitor.proxyid) draft.weaken('Its proxy was not carried over');
  if (isOn(monitor.cachebust)) draft.weaken('No cache-busting parameter is added');
}

function port(draft: SiteDraft, monitor: Fields): void {
  draft.set({
    type: 'tcp',
    url: `tcp://${bracketed(textOf(monitor.hostname).trim())}:${textOf(monitor.port)}`,
  });
  if (
    /^(secure|starttls)$/.test(textOf(monitor.smtpsecurity)) ||
    !/^(none)?$/.test(textOf(monitor.expectedtlsalert))
  )
    draft.weaken('Only the port is checked, not its TLS');
}

function dns(draft: SiteDraft, monitor: Fields): void {
  const host = textOf(monitor.hostname).trim();
  const dnsRecordType = textOf(monitor.dnsresolvetype) || 'A';
  const name =
    dnsRecordType === 'PTR' && isIPv4(host)
      ? `${host.split('.').reverse().join('.')}.in-addr.arpa`
      : host;
  const [server = '', ...others] = textOf(monitor.dnsresolveserver).replace(/\s/g, '').split(',');
  const serverPort = Number(monitor.port) || 53;
  const dnsServer = server && serverPort !== 53 ? `${bracketed(server)}:${serverPort}` : server;
  draft.set({ type: 'dns', url: `dns://${name}`, dnsRecordType, dnsServer });
  if (others.length > 0) draft.note('Only the first of its DNS servers is asked');
  const conditions = listOf(jsonIn(monitor.conditions)).map(fieldsOf);
  if (conditions.length === 1 && conditions[0]?.operator === 'equals')
    draft.set({ dnsExpected: textOf(conditions[0].value) });
  else if (conditions.length > 0)
    draft.weaken('Its conditions are more than one "equals", so any record passes');
}

function push(draft: SiteDraft, monitor: Fields): void {
  draft.set({ type: 'push', url: '', pushToken: textOf(monitor.pushtoken) || undefined });
  draft.note("Its job must now call Parapet's host; the path and token are the same");
}

const TYPES = new Map(
  Object.entries({ http: web, keyword: web, 'json-query': web, port, dns, push }),
);

export function kumaMonitor(monitor: Fields, index: number): SiteDraft {
  const draft = new SiteDraft(monitor.name, `Monitor ${index + 1}`);
  const read = TYPES.get(textOf(monitor.type));
  if (!read) draft.refuse(`Parapet has no ${asLine(monitor.type, 40) || 'such'} monitor`);
  if (isOn(monitor.upsidedown))
    draft.refuse('It is upside down (up when it fails), which Parapet cannot do');
  const description = textOf(monitor.description).trim();
  if (description.length > 2000) draft.note('The description was cut to 2,000 characters');
  draft.set({
    description: description.slice(0, 2000),
    ipFamily: textOf(monitor.ipfamily) || 'any',
  });
  const interval = Number(monitor.interval ?? 60);
  draft.fit('checkInterval', interval);
  draft.fit(
    'retryInterval',
    Math.min(
      Number(monitor.retryinterval) || interval,
      Number(monitor.maxretries) ? Infinity : 3600,
    ),
  );
  draft.fit('failuresBeforeAlert', Number(monitor.maxretries ?? 0) + 1);
  if (Number(monitor.resendinterval) > 0)
    draft.note('Reminders are set on a channel in Parapet, and were not carried over');
  read?.(draft, monitor);
  return draft;
}
