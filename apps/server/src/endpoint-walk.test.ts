// These walk the endpoint table, and so cover each new endpoint unasked.
import { ModulesContainer } from '@nestjs/core';
import {
  allEndpoints,
  api,
  isList,
  isWrite,
  pathParameters,
  roleAllows,
  ROLES,
} from '@parapet/core';
import { describeOnEachDatabase, useServer } from '@parapet/testkit';
import { startIdentityProvider } from '@parapet/testkit/identity-provider';
import {
  enrolPasskey,
  enrolTotp,
  newPerson,
  PASSPHRASE as password,
  secretOf,
  signIn,
} from '@parapet/testkit/people';
import { Visitor } from '@parapet/testkit/visitor';
import { fillOrganisation, leaveMessage, visit } from '@parapet/testkit/walk';
import { PREPARED_CASE_WRITES } from '@parapet/testkit/walk-cases';
import { DUMP_FOLDER, PREPARED_MEMORY_WRITES } from '@parapet/testkit/walk-memory';
import { connectExplorer, readPayment, WALLET } from '@parapet/testkit/walk-wallets';
import { startWebTarget } from '@parapet/testkit/web-target';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { endpointOfHandler } from './platform/http/route';

const PUBLIC = [
  'blockLists.poll',
  'heartbeats.get',
  'heartbeats.post',
  'legalPages.get',
  'messages.contact',
  'messages.support',
  'polipus.approve',
  'polipus.deny',
  'polipus.generateQr',
  'polipus.open',
  'polipus.verifyBiometric',
  'publicStatus.badge',
  'publicStatus.get',
  'session.acceptInvitation',
  'session.signIn',
  'setup.complete',
  'singleSignOn.finish',
  'singleSignOn.offer',
  'singleSignOn.start',
  'siteTexts.get',
  'system.health',
  'system.info',
  'system.openApi',
];
const guarded = allEndpoints.filter(({ name }) => !PUBLIC.includes(name));

let site;
beforeAll(async () => void (site = await startWebTarget()));
afterAll(() => site.stop());

describe('every endpoint declares its access', () => {
  const server = useServer();
  const nothing = { marker: '', siteUrl: '', ids: {} };

  it('has one handler for each entry of the table, and no other handler', () => {
    const served = [...server.get(ModulesContainer).values()]
      .flatMap((module) => [...module.controllers.values()])
      .flatMap(({ metatype }) =>
        Object.values(Object.getOwnPropertyDescriptors(metatype.prototype)),
      )
      .filter(({ value }) => value && Reflect.hasMetadata('method', value))
      .map(
        ({ value }) =>
          allEndpoints.find(({ endpoint }) => endpoint === endpointOfHandler(value))?.name,
      );
    expect(new Set(served)).toEqual(new Set(allEndpoints.map(({ name }) => name)));
    expect(served).toHaveLength(allEndpoints.length);
  });

  it('lets strangers call only the listed few', async () => {
    const stranger = server.client.with({ token: undefined });
    const admitted = [];
    for (const named of allEndpoints) {
      if ((await visit(stranger, named, nothing)).status !== 401) admitted.push(named.name);
    }
    expect(admitted.toSorted()).toEqual(PUBLIC);
  });

  it.each(ROLES)("refuses a client's %s token exactly what is above that role", async (role) => {
    const { client } = await server.newOrganisation(role);
    const refused = [];
    for (const named of guarded) {
      if ((await visit(client, named, nothing)).status === 403) refused.push(named.name);
    }
    const above = ({ access }) =>
      ['operator', 'user'].includes(access) || !roleAllows(role, access);
    expect(refused).toEqual(
      guarded.filter(({ endpoint }) => above(endpoint)).map(({ name }) => name),
    );
  });

  it('lets an ingest token only send events', async () => {
    const { token } = await server.client.call(api.tokens.create, { body: { role: 'ingest' } });
    const admitted = [];
    for (const named of guarded) {
      const { status } = await visit(server.client.with({ token }), named, nothing);
      if (status !== 403) admitted.push(named.name);
    }
    const intake = Object.keys(api.intake).map((name) => `intake.${name}`);
    const imports = ['imports.get', 'imports.create', 'imports.detect'];
    expect(admitted).toEqual([...imports, ...intake, 'session.get']);
  });

  it('lets a viewer change nothing but their own account', () => {
    const open = guarded.filter(
      ({ endpoint }) => isWrite(endpoint) && endpoint.access === 'viewer',
    );
    expect(open).toEqual([]);
  });
});

describeOnEachDatabase("no endpoint shows another organisation's data", (database) => {
  const server = useServer({ database });
  let owner, outsider, outsiderFor, holdings;

  beforeAll(async () => {
    [owner, outsider] = [await server.newOrganisation(), await server.newOrganisation()];
    holdings = await fillOrganisation(owner.client, 'confidential-marker', site.url);
    holdings.ids.messages = (await leaveMessage(server.client, holdings.marker)).id;
    const body = { name: holdings.marker, port: 0 };
    const operator = server.client.with({ organisation: owner.organisation.id });
    holdings.ids.listeners = (await operator.call(api.listeners.create, { body })).id;
    const explorer = await connectExplorer(server.client);
    holdings.ids.explorers = explorer.id;
    await readPayment(owner.client, holdings.ids.cryptoWallets);
    await server.client.call(api.backups.start);
    await vi.waitUntil(async () => (await server.client.page(api.backups.list)).total, 15_000);
    const { client: theirUser } = await newPerson(outsider.client, { role: 'admin' });
    outsiderFor = ({ access }) => (access === 'user' ? theirUser : outsider.client);
    return () => explorer.stop();
  });

  it('starts with something in every list, so that there is something to leak', async () => {
    const empty = [];
    for (const { name, endpoint } of guarded.filter((named) => isList(named.endpoint))) {
      // The inbox, the backups and the listeners are the operator's, whichever organisation they tell of.
      const holder = [api.messages.list, api.backups.list, api.listeners.list].includes(endpoint)
        ? server
        : owner;
      if ((await holder.client.page(endpoint)).total === 0) empty.push(name);
    }
    expect(empty).toEqual([]);
  });

  it('counts none of it', async () => {
    const counted = {
      activeThreats: 3,
      websites: 2,
      events: 3,
      indicators: 2,
      protectedClients: 1,
    };
    expect(await owner.client.call(api.metrics.get)).toMatchObject(counted);
    const none = { activeThreats: 0, websites: 0, events: 0, indicators: 0, protectedClients: 1 };
    expect(await outsider.client.call(api.metrics.get)).toMatchObject(none);
    const activity = await outsider.client.call(api.events.activity);
    expect(activity.filter(({ events }) => events > 0)).toEqual([]);
  });

  it.each(guarded)('$name', async (named) => {
    const byId = pathParameters(named.endpoint).some((name) => name !== 'index');
    const refusal = named.endpoint.access === 'operator' ? 403 : byId && 404;
    const client = outsiderFor(named.endpoint);
    for (const organisation of [undefined, '*']) {
      const { status, text } = await visit(client.with({ organisation }), named, holdings);
      expect(text).not.toContain(holdings.marker);
      expect(text).not.toContain(owner.organisation.id);
      expect(status).toSatisfy((given) => (refusal ? given === refusal : given < 500));
    }
    const chosen = client.with({ organisation: owner.organisation.id });
    expect((await visit(chosen, named, holdings)).status).toBeOneOf([403, 404]);
  });
});

describe('every write is audited', () => {
  const server = useServer({ env: { PARAPET_DUMP_FOLDER: DUMP_FOLDER } });
  const invite = (client, name) =>
    client.call(api.users.invite, { body: { name, role: 'viewer' } });
  const polipus = (call, body) => server.client.call(api.polipus[call], { body });

  async function challenge(client) {
    const started = await polipus('generateQr', { polipusUserId: (await newPerson(client)).name });
    return { ...started, secret: secretOf(started.qrCodeData), password };
  }

  /** Prepares a write that a user makes to their own account. */
  const own = (prepare) => async (inviter) => prepare((await newPerson(inviter)).client);

  /** Prepares a write that needs single sign-on to be set up. */
  const withProvider = (prepare) => async (client) => {
    const provider = await startIdentityProvider(server.url);
    onTestFinished(() => provider.stop());
    provider.people.set('federated', { groups: ['viewers'] });
    await provider.connect(client);
    return prepare(client, provider);
  };

  let listeners = 0;
  const withListener = (prepare) => async (client) => {
    const body = { name: `listener-${++listeners}`, port: 0 };
    return prepare(client, { id: (await client.call(api.listeners.create, { body })).id });
  };

  const withExplorer = (prepare) => async (client, fill) => {
    const explorer = await connectExplorer(server.client);
    onTestFinished(() => explorer.stop());
    return prepare(client, { id: explorer.id }, fill);
  };

  // For writes that need more preparing than a filled organisation. Each returns the write to make.
  const PREPARED = {
    ...PREPARED_CASE_WRITES,
    ...PREPARED_MEMORY_WRITES,
    async 'alerts.reopen'(client, fill) {
      const params = { id: (await fill()).ids.alerts };
      await client.call(api.alerts.close, { params, body: { verdict: 'false' } });
      return () => client.call(api.alerts.reopen, { params });
    },
    'cryptoWallets.readHistory': withExplorer(async (client, _, fill) => {
      const { ids } = await fill();
      return () => readPayment(client, ids.cryptoWallets);
    }),
    'explorers.remove': withExplorer(
      (client, params) => () => client.call(api.explorers.remove, { params }),
    ),
    'traces.run': withExplorer(
      (client) => () => client.call(api.traces.run, { body: { address: WALLET } }),
    ),
    async 'imports.cancel'(client) {
      const file = Buffer.from('{"message":"one of very many"}\n'.repeat(1_000_000));
      const { id } = await client.call(api.imports.create, { query: { name: 'big.jsonl' }, file });
      return () => client.call(api.imports.cancel, { params: { id } });
    },
    async 'legalPages.reset'(client) {
      const params = { id: 'terms-of-service' };
      await client.call(api.legalPages.update, { params, body: { text: 'Ours', version: 0 } });
      return () => client.call(api.legalPages.reset, { params, body: { version: 1 } });
    },
    'legalPages.update': (client) => () =>
      client.call(api.legalPages.update, {
        params: { id: 'privacy-policy' },
        body: { text: 'Ours', version: 0 },
      }),
    'listeners.update': withListener(
      (client, params) => () =>
        client.call(api.listeners.update, { params, body: { enabled: false } }),
    ),
    'listeners.remove': withListener(
      (client, params) => () => client.call(api.listeners.remove, { params }),
    ),
    async 'messages.mark'() {
      const params = { id: (await leaveMessage(server.client, 'to mark')).id };
      return () => server.client.call(api.messages.mark, { params, body: { unread: false } });
    },
    async 'messages.remove'() {
      const params = { id: (await leaveMessage(server.client, 'to delete')).id };
      return () => server.client.call(api.messages.remove, { params });
    },
    'models.retrain': (client) => () =>
      client.call(api.models.retrain, { params: { id: 'beaconing' } }),
    'models.update': (client) => () =>
      client.call(api.models.update, { params: { id: 'beaconing' }, body: { reset: true } }),
    async 'session.acceptInvitation'(client) {
      const secret = secretOf((await invite(client, 'invited')).invitationLink);
      return () => client.call(api.session.acceptInvitation, { body: { secret, password } });
    },
    async 'session.signIn'(client) {
      const { name } = await newPerson(client);
      return () => signIn(client, name);
    },
    'session.signOut': own((client) => () => client.call(api.session.signOut)),
    'credentials.changePassword': own(
      (client) => () =>
        client.call(api.credentials.changePassword, { body: { current: password, password } }),
    ),
    'credentials.addPasskey': own((client) => () => enrolPasskey(client)),
    'credentials.removePasskey': own(async (client) => {
      await enrolPasskey(client);
      const [{ id }] = (await client.call(api.credentials.get)).passkeys;
      return () => client.call(api.credentials.removePasskey, { params: { id } });
    }),
    'credentials.addTotp': own((client) => () => enrolTotp(client, server.clock.now())),
    'credentials.removeTotp': own(async (client) => {
      await enrolTotp(client, server.clock.now());
      return () => client.call(api.credentials.removeTotp);
    }),
    'credentials.renewRecoveryCodes': own(async (client) => {
      await enrolPasskey(client);
      return () => client.call(api.credentials.renewRecoveryCodes);
    }),
    'polipus.trackActivity': own(async (client) => {
      const body = {
        polipusUserId: (await client.call(api.session.get)).name,
        activityType: 'login',
      };
      return () => client.call(api.polipus.trackActivity, { body });
    }),
    'polipus.generateQr': () => () => polipus('generateQr', { polipusUserId: 'anyone' }),
    'polipus.open': (client) => challenge(client).then((body) => () => polipus('open', body)),
    'polipus.approve': (client) => challenge(client).then((body) => () => polipus('approve', body)),
    'polipus.deny': (client) => challenge(client).then((body) => () => polipus('deny', body)),
    async 'polipus.verifyBiometric'(client) {
      const body = await challenge(client);
      await polipus('approve', body);
      return () => polipus('verifyBiometric', body);
    },
    'singleSignOn.save': withProvider((client, provider) => () => provider.connect(client)),
    'singleSignOn.remove': withProvider((client) => () => client.call(api.singleSignOn.remove)),
    'singleSignOn.start': withProvider(() => () => new Visitor(server.url).start()),
    'singleSignOn.finish': withProvider(async () => {
      const visitor = new Visitor(server.url);
      const answer = await visitor.answerFor('federated');
      return () => visitor.finish(answer);
    }),
    async 'sources.fetch'(client) {
      const { id } = await client.call(api.sources.create, {
        body: { url: site.url, enabled: true },
      });
      return () => client.call(api.sources.fetch, { params: { id } });
    },
    async 'websites.renewPushUrl'(client) {
      const { id } = await client.call(api.websites.create, {
        body: { name: 'Job', type: 'push' },
      });
      return () => client.call(api.websites.renewPushUrl, { params: { id } });
    },
    async 'setup.complete'(client) {
      const secret = secretOf(server.running.setupLink);
      return () =>
        client.call(api.setup.complete, { body: { secret, username: 'root', password } });
    },
  };

  async function newWorld() {
    const { organisation } = await server.newOrganisation();
    const client = server.client.with({ organisation: organisation.id });
    const marker = `audited-${organisation.id}`;
    let holdings;
    return { client, fill: () => (holdings ??= fillOrganisation(client, marker, site.url)) };
  }

  async function attempt(named, { client, fill }) {
    const write = await PREPARED[named.name]?.(client, fill);
    const holdings = write ? null : await fill();

    const everywhere = client.with({ organisation: '*' });
    const trail = async () =>
      (await everywhere.page(api.audit.list, { query: { limit: 50 } })).items;
    const before = new Set((await trail()).map(({ id }) => id));
    const reply = await (write ? write().then(() => null) : visit(client, named, holdings));
    const added = (await trail()).filter(({ id }) => !before.has(id));
    return {
      refusal: reply?.status >= 300 ? reply.text : null,
      audited: added.some(({ ipAddress }) => ipAddress === '127.0.0.1'),
    };
  }

  // Filling is dear, so writes share an organisation until one finds its thing gone or changed.
  let shared;
  it.each(allEndpoints.filter(({ endpoint }) => isWrite(endpoint)))('$name', async (named) => {
    let outcome = shared && (await attempt(named, shared).catch(() => null));
    if (!outcome?.audited || outcome.refusal) {
      const world = await newWorld();
      outcome = await attempt(named, world);
      shared = world;
    }
    expect(outcome).toEqual({ refusal: null, audited: true });
  });
});
