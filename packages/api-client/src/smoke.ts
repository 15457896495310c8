import {
  allEndpoints,
  api,
  isList,
  mayCall,
  pathParameters,
  pluralise,
  runCheck,
  SECOND,
  withSchemas,
  type Identity,
  type ListEndpoint,
  type SelfCheck,
  type SelfTest,
} from '@parapet/core';
import type { ApiClient } from './client';
import { readPush } from './live-connection';

const CHECK_TIMEOUT_MS = 15 * SECOND;

const deadline = (): { signal: AbortSignal } => ({ signal: AbortSignal.timeout(CHECK_TIMEOUT_MS) });

async function refusesStrangers(client: ApiClient): Promise<void> {
  const { path } = api.alerts.list;
  const { status } = await client.send('GET', path, { anonymous: true, ...deadline() });
  if (status !== 401) throw new Error(`${path} answered ${status} to a stranger, not 401`);
}

async function checkList(client: ApiClient, endpoint: ListEndpoint): Promise<string> {
  const page = await client.page(endpoint, { query: { limit: 1 }, ...deadline() });
  if (!withSchemas(endpoint).response.safeParse(page.items).success) {
    throw new Error('The answer does not have the documented shape');
  }
  return pluralise(page.total, 'record');
}

function roundTrip(client: ApiClient): Promise<string> {
  const nonce = `smoke-${Date.now()}`;
  return new Promise((resolve, reject) => {
    const end = (failure?: string): void => {
      clearTimeout(timer);
      socket.close();
      if (failure) reject(new Error(failure));
      else resolve('A ping on /ws came back');
    };
    const timer = setTimeout(() => end('No answer to a ping on /ws'), CHECK_TIMEOUT_MS);
    const socket = client.openSocket({
      onOpen: () => socket.send(JSON.stringify({ type: 'ping', data: nonce })),
      onMessage(text) {
        const push = readPush(text);
        if (push?.type === 'pong' && push.data === nonce) end();
      },
      onClose: () => end('/ws closed before it answered'),
    });
  });
}

async function serverChecks(client: ApiClient): Promise<SelfCheck[]> {
  let checks: SelfCheck[] = [];
  const asked = await runCheck('self-test', async () => {
    ({ checks } = await client.call(api.system.selfTest, deadline()));
    return 'Answered';
  });
  return asked.ok ? checks : [asked];
}

/**
 * The checks of `parapet smoke` and the System Test page. It changes nothing, and stops early when
 * the server is not there or does not know the caller, since nothing after that could pass.
 */
export async function runSmoke(
  client: ApiClient,
  onCheck?: (check: SelfCheck) => void,
): Promise<SelfTest> {
  const checks: SelfCheck[] = [];
  const record = (check: SelfCheck): boolean => {
    checks.push(check);
    onCheck?.(check);
    return check.ok;
  };

  const health = await runCheck('health', async () => {
    await client.call(api.system.health, deadline());
    return `Ready, version ${(await client.call(api.system.info, deadline())).version}`;
  });
  if (!record(health)) return { ok: false, checks };

  let identity = null as Identity | null;
  record(
    await runCheck('access', async () => {
      identity = await client.call(api.session.get, deadline());
      await refusesStrangers(client);
      return `Signed in as ${identity.name} (${identity.role}); strangers are refused`;
    }),
  );
  if (!identity) return { ok: false, checks };

  (await serverChecks(client)).forEach(record);
  for (const { endpoint } of allEndpoints) {
    if (!isList(endpoint) || pathParameters(endpoint).length > 0) continue;
    if (!mayCall(identity, endpoint)) continue;
    record(await runCheck(`list ${endpoint.path}`, () => checkList(client, endpoint)));
  }
  record(await runCheck('websocket', () => roundTrip(client)));
  return { ok: checks.every((check) => check.ok), checks };
}
