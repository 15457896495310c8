import { api, problemSchema } from '@parapet/core';
import { ADMIN_TOKEN, useServer } from '@parapet/testkit';
import { expect, it } from 'vitest';

const server = useServer();

const send = (path, init = {}) =>
  fetch(server.url + path, {
    ...init,
    headers: { authorization: `Bearer ${ADMIN_TOKEN}`, ...init.headers },
  });

it.each([
  ['an unknown route', '/api/nothing', {}, 404, 'not_found'],
  ['an address that cannot be decoded', '/api/alerts/%E0%A4%A', {}, 400, 'bad_request'],
  ['a NUL in an id', '/api/alerts/a%00b', {}, 400, 'invalid_input'],
  [
    'an unknown organisation',
    '/api/alerts',
    { headers: { 'x-parapet-org': 'no' } },
    404,
    'not_found',
  ],
  [
    'a wrong token',
    '/api/alerts',
    { headers: { authorization: 'Bearer no' } },
    401,
    'not_signed_in',
  ],
  ['broken JSON', '/api/tokens', { method: 'POST', body: '{"role":' }, 400, 'invalid_input'],
  ['JSON of the wrong kind', '/api/tokens', { method: 'POST', body: '[]' }, 400, 'invalid_input'],
  ['a huge body', '/api/tokens', { method: 'POST', body: ' '.repeat(2e6) }, 413, 'too_large'],
  [
    'adding to every organisation at once',
    '/api/tokens',
    { method: 'POST', body: '{"role":"viewer"}', headers: { 'x-parapet-org': '*' } },
    400,
    'organisation_needed',
  ],
])('answers %s with problem JSON', async (_case, path, init, status, code) => {
  const reply = await send(path, init);
  expect(reply.headers.get('content-type')).toContain('application/problem+json');
  expect(problemSchema.parse(await reply.json())).toMatchObject({ status, code });
  expect(reply.status).toBe(status);
});

it('reads a JSON body as curl -d and Windows editors send it', async () => {
  const reply = await send('/api/tokens', {
    method: 'POST',
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
    body: '\uFEFF{"role":"viewer"}\r\n',
  });
  expect(reply.status).toBe(201);
});

it('sends a list as a bare array, with its total and a link to the next page', async () => {
  for (const name of ['Paged A', 'Paged B']) {
    await server.client.call(api.organisations.create, { body: { name } });
  }
  const first = await send('/api/organisations?q=paged&limit=1');
  expect(first.headers.get('x-total-count')).toBe('2');
  expect(await first.json()).toMatchObject([{ name: 'Paged A' }]);
  const second = await send(/^<(.*)>; rel="next"$/.exec(first.headers.get('link'))[1]);
  expect(await second.json()).toMatchObject([{ name: 'Paged B' }]);
  expect(second.headers.get('link')).toBeNull();
});

it('finds an organisation by its name in any case and script', async () => {
  const { id } = await server.client.call(api.organisations.create, {
    body: { name: 'Müller 株式会社' },
  });
  const identity = await server.client
    .with({ organisation: 'MÜLLER 株式会社' })
    .call(api.session.get);
  expect(identity.organisation.id).toBe(id);
});

it('describes the API with whole paths, public calls marked and no dangling reference', async () => {
  const document = await (await fetch(`${server.url}/api/openapi.json`)).json();
  expect(document.paths['/healthz'].get.security).toEqual([]);
  expect(document.paths['/api/monitored-websites/{id}'].delete.security).toBeUndefined();
  const referenced = [...JSON.stringify(document).matchAll(/"\$ref":"([^"]*)"/g)].map(
    (ref) => ref[1],
  );
  const defined = Object.keys(document.components.schemas).map(
    (name) => `#/components/schemas/${name}`,
  );
  expect(new Set(referenced)).toEqual(new Set(defined));
  expect(defined).toContain('#/components/schemas/Alert');
});
