import { api, DAY, HOUR, MINUTE } from '@parapet/core';
import { describeOnEachDatabase, listen, useServer } from '@parapet/testkit';
import { beforeEach, expect, it, vi } from 'vitest';
import { Retention } from '../../platform/time/retention';

const SALES = { name: 'Zoë', email: 'zoe@example.com', company: 'Example', message: 'Hello' };
const SUPPORT = {
  name: '李雷',
  email: 'li@example.org',
  subject: 'Help',
  message: 'One\n<b>Two</b>',
};

describeOnEachDatabase('the public forms', (database) => {
  const server = useServer({ database, env: { PARAPET_TRUSTED_PROXIES: '127.0.0.1' } });
  const inbox = (q?: string) => server.client.all(api.messages.list, { query: { q } });

  async function post(path, body, from = '203.0.113.1') {
    const reply = await fetch(server.url + path, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'x-forwarded-for': from },
      body: JSON.stringify(body),
    });
    const wait = Number(reply.headers.get('retry-after'));
    return { wait, ...(await reply.json()), status: reply.status };
  }
  const contact = (from?: string) => post('/api/contact', SALES, from);

  async function pass(time: number) {
    server.clock.advance(time);
    await server.get(Retention).prune();
  }
  beforeEach(() => pass(366 * DAY));

  it('stores what a stranger sends as it was typed, unread, and tells the staff at once', async () => {
    const heard = await listen(server.client);
    expect(await contact()).toMatchObject({ status: 201, success: true });
    await post('/api/support', SUPPORT);
    expect(await inbox()).toMatchObject([
      { ...SUPPORT, kind: 'support', company: null, unread: true },
      { ...SALES, kind: 'sales', subject: null, ipAddress: '203.0.113.1' },
    ]);
    await vi.waitFor(() => expect(JSON.stringify(heard.pushes)).toContain('messages'));
  });

  it("keeps a message from clients, and the visitor's words out of the audit trail", async () => {
    const { client } = await server.newOrganisation();
    await client.call(api.messages.contact, { body: SALES });
    const [{ id }] = await inbox();
    expect(await client.with({ organisation: '*' }).all(api.messages.list)).toEqual([]);
    await expect(client.call(api.messages.remove, { params: { id } })).rejects.toMatchObject({
      status: 404,
    });
    const trail = (await server.client.all(api.audit.list)).filter((row) => row.targetId === id);
    expect(trail).toMatchObject([{ action: 'message.receive' }]);
    expect(JSON.stringify(trail)).not.toMatch(/Zoë|zoe@|Hello/);
  });

  it.each([
    ['name', '  ', 'Full Name is required'],
    ['name', 'a\nBcc: b', 'Full Name must be one line of plain text'],
    ['email', 'zoe', 'Email Address must be like name@example.com'],
    ['email', 'a@example.com,b@example.com', 'Email Address must be like name@example.com'],
    ['company', undefined, 'Company Name is required'],
    ['message', '\n', 'Message is required'],
    ['message', 'a\0b', 'Message must be plain text'],
    ['message', 'x'.repeat(5001), 'Message must be at most 5000 characters'],
  ])('refuses a bad %s by name, and stores nothing (%#)', async (field, value, error) => {
    const reply = await post('/api/contact', { ...SALES, [field]: value });
    expect([reply.status, reply.errors[field][0]]).toEqual([400, error]);
    expect(await inbox()).toEqual([]);
  });

  it('takes five an hour from one sender, even at once, and says when to try again', async () => {
    const burst = await Promise.all([1, 2, 3, 4, 5, 6, 7].map((n) => contact(`2001:db8::${n}`)));
    expect(burst.filter(({ status }) => status === 201)).toHaveLength(5);
    server.clock.advance(40 * MINUTE);
    const refused = await post('/api/support', SUPPORT, '2001:db8::8');
    expect(refused).toMatchObject({ status: 429, code: 'too_fast' });
    expect(Math.ceil(refused.wait / 60)).toBe(20);
    expect((await contact('2001:db8:1::1')).status).toBe(201);
    server.clock.advance(20 * MINUTE);
    expect((await contact('2001:db8::8')).status).toBe(201);
  });

  it('takes a hundred an hour from everyone together', async () => {
    await Promise.all(Array.from({ length: 100 }, (_, n) => contact(`198.51.100.${n}`)));
    expect((await contact()).status).toBe(429);
    expect(await inbox()).toHaveLength(100);
    server.clock.advance(HOUR);
    expect((await contact()).status).toBe(201);
  });

  it('marks a message read and unread, and deletes it', async () => {
    await contact();
    const params = { id: (await inbox())[0].id };
    await server.client.call(api.messages.mark, { params, body: { unread: false } });
    expect(await inbox('unread:true')).toEqual([]);
    await server.client.call(api.messages.mark, { params, body: { unread: true } });
    expect(await server.client.call(api.messages.get, { params })).toMatchObject({ unread: true });
    await server.client.call(api.messages.remove, { params });
    expect(await inbox()).toEqual([]);
  });

  it('keeps a message for a year', async () => {
    await contact();
    await pass(364 * DAY);
    expect(await inbox()).toHaveLength(1);
    await pass(2 * DAY);
    expect(await inbox()).toEqual([]);
  });
});
