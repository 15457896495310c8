import { MAX_CHECK_INTERVAL } from '@parapet/core';
import {
  asLine,
  fieldsOf,
  isOff,
  isOn,
  listOf,
  secondsIn,
  textOf,
  textsOf,
  type Fields,
} from '../loose';
import { SiteDraft } from '../site-draft';
import { carryConditions } from './conditions';
import { unescaped, usesVariables, variablesIn } from './variables';

const FAMILIES: Record<string, string> = { ip4: 'ipv4', ip6: 'ipv6' };
const SIGN_INS = ['oauth2', 'identity-aware-proxy', 'tls', 'tunnel'];
const ROUTES = ['proxy-url', 'dns-resolver'];

function start(endpoint: Fields, index: number): SiteDraft {
  const draft = new SiteDraft(unescaped(endpoint.name), `Endpoint ${index + 1}`);
  draft.set({ monitoringEnabled: !isOff(endpoint.enabled) });
  draft.tag(unescaped(endpoint.group));
  for (const [label, value] of Object.entries(fieldsOf(endpoint['extra-labels'])))
    draft.tag(label, value);
  if (usesVariables([endpoint.name, endpoint.group]))
    draft.note(
      `Its name or group uses ${variablesIn([endpoint.name, endpoint.group])}, which is left as it is`,
    );
  return draft;
}

function web(draft: SiteDraft, endpoint: Fields, client: Fields): void {
  const body = textOf(endpoint.body);
  draft.set({
    type: 'http',
    method: textOf(endpoint.method).toUpperCase() || 'GET',
    headers: textsOf(endpoint.headers),
    body: isOn(endpoint.graphql) ? JSON.stringify({ query: body }) : body,
    verifyTls: !isOn(client.insecure),
    maxRedirects: isOn(client['ignore-redirect']) ? 0 : 10,
  });
  draft.address(textOf(endpoint.url).trim());
}

function target(draft: SiteDraft, endpoint: Fields, client: Fields): void {
  const url = textOf(endpoint.url).trim();
  const scheme = /^([a-z]{1,10}):\/\//i.exec(url)?.[1]?.toLowerCase();
  if (endpoint.dns) {
    const dns = textsOf(endpoint.dns);
    const name = (dns['query-name'] ?? '').replace(/\.$/, '');
    draft.set({
      type: 'dns',
      url: `dns://${name}`,
      dnsRecordType: dns['query-type'],
      dnsServer: url,
    });
  } else if (scheme === 'tcp' || scheme === 'tls' || scheme === 'starttls') {
    draft.set({ type: 'tcp', url: url.replace(/^\w+/, 'tcp') });
    if (scheme !== 'tcp') draft.weaken('Only the port is checked, not its TLS');
    if (endpoint.body) draft.weaken('Only the port is checked: its body is not sent');
  } else if (!scheme || scheme.startsWith('http')) web(draft, endpoint, client);
  else draft.refuse(`Parapet has no ${asLine(scheme, 10)} monitor`);
}

export function gatusEndpoint(written: Fields, index: number): SiteDraft {
  const draft = start(written, index);
  for (const key of ['url', 'dns', 'interval', 'method'])
    if (usesVariables(written[key]))
      draft.refuse(
        `Its ${key} uses ${variablesIn(written[key])}. Put the value in the file, and import it again`,
      );
  for (const key of ['headers', 'body', 'conditions'])
    if (usesVariables(written[key]))
      draft.hold(`Parapet does not fill in ${variablesIn(written[key])}, in its ${key}`);

  const endpoint = unescaped(written);
  const client = fieldsOf(endpoint.client);
  target(draft, endpoint, client);
  const interval = secondsIn(endpoint.interval ?? '60s');
  draft.fit('checkInterval', interval);
  // Gatus does not check again sooner after a failure.
  draft.set({ retryInterval: Math.min(Math.max(Math.round(interval), 10), 3600) });
  draft.fit('timeout', secondsIn(client.timeout ?? '10s'));
  draft.set({ ipFamily: FAMILIES[textOf(client.network)] ?? 'any' });
  for (const key of SIGN_INS)
    if (client[key]) draft.hold(`Parapet has nothing like its client.${key}`);
  for (const key of ROUTES) if (client[key]) draft.weaken(`Its client.${key} was not carried over`);
  carryConditions(draft, listOf(endpoint.conditions).map(textOf));
  return draft;
}

/** `tokens` holds those already taken: Gatus lets endpoints share one, and Parapet cannot. */
export function gatusExternalEndpoint(
  endpoint: Fields,
  index: number,
  tokens: Set<string>,
): SiteDraft {
  const draft = start(endpoint, index);
  const token = textOf(endpoint.token);
  const keepsToken = /^[\w-]{10,200}$/.test(token) && !tokens.has(token);
  tokens.add(token);
  draft.set({ type: 'push', url: '', ...(keepsToken && { pushToken: token }) });
  draft.note(
    keepsToken
      ? 'Its job must now call /api/push/TOKEN on Parapet, with the same token and ?status=up or down'
      : 'Its token is short, shared or a variable, so its job must call a new address, with ?status=up or down',
  );
  const { interval } = fieldsOf(endpoint.heartbeat);
  draft.fit('checkInterval', interval ? secondsIn(interval) : MAX_CHECK_INTERVAL);
  if (!interval)
    draft.note('It has no heartbeat interval, so it counts as down after 35 silent days');
  return draft;
}
