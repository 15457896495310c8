import { api, DAY, NO_SITE_TEXTS } from '@parapet/core';
import { describeOnEachDatabase, useServer } from '@parapet/testkit';
import { expect, it } from 'vitest';

describeOnEachDatabase("the operator's texts", (database) => {
  const server = useServer({ database });
  const stranger = () => server.client.with({ token: undefined });
  const texts = () => stranger().call(api.siteTexts.get);
  const save = (body) => server.client.call(api.siteTexts.update, { body });
  const legal = (id) => stranger().call(api.legalPages.get, { params: { id } });

  it('claims nothing on a new install, and after a save only what was given', async () => {
    expect(await texts()).toEqual({ ...NO_SITE_TEXTS, version: 0 });
    await save({ version: 0, badges: ['GDPR'], chatLink: ' https://example.com/chat ' });
    expect(await texts()).toMatchObject({ badges: ['GDPR'], chatLink: 'https://example.com/chat' });
    await save({ version: 1, forumLink: 'mailto:list@example.com' });
    expect(await texts()).toMatchObject({ badges: [], chatLink: '', version: 2 });
  });

  it('lets only one of two saves from the same version through', async () => {
    const { version } = await texts();
    const saves = await Promise.allSettled(
      ['First', 'Second'].map((operatorName) => save({ version, operatorName })),
    );
    expect(saves.find(({ status }) => status === 'rejected').reason.status).toBe(409);
    expect(await texts()).toEqual(saves.find(({ status }) => status === 'fulfilled').value);
  });

  it.each(['javascript:void(0)', 'data:text/plain,x', '//example.com', 'example.com', 'tel:1'])(
    'refuses %s as a link',
    async (upgradeLink) => {
      await expect(save({ ...(await texts()), upgradeLink })).rejects.toMatchObject({
        errors: { upgradeLink: ['A link must begin https://, http:// or mailto:'] },
      });
    },
  );

  it.each([
    ['privacy-policy', 11],
    ['terms-of-service', 14],
  ])('starts %s as a template of %i numbered sections', async (id, sections) => {
    const { text, template } = await legal(id);
    expect(template).toBe(true);
    expect(text.match(/^## \d+\. /gm)).toHaveLength(sections);
  });

  it('has no other legal page', async () => {
    for (const id of ['site-texts', 'constructor']) {
      await expect(legal(id)).rejects.toMatchObject({ status: 404 });
      const call = { params: { id }, body: { text: 'x', version: 0 } };
      await expect(server.client.call(api.legalPages.update, call)).rejects.toMatchObject({
        status: 404,
      });
    }
  });

  it('dates a legal page by the last change to its words, through an edit and a reset', async () => {
    const params = { id: 'privacy-policy' };
    const write = (call, body) => server.client.call(api.legalPages[call], { params, body });
    const template = await legal(params.id);
    server.clock.advance(Math.max(Date.parse(template.updatedAt) - Date.now(), 0) + DAY);
    expect(await write('update', template)).toEqual(template);

    const edited = await write('update', { text: '## 1. Ours', version: 0 });
    expect(edited).toMatchObject({ text: '## 1. Ours', template: false, version: 1 });
    expect(edited.updatedAt > template.updatedAt).toBe(true);
    server.clock.advance(DAY);
    await write('update', edited);
    expect(await legal(params.id)).toEqual(edited);

    await expect(write('reset', { version: 0 })).rejects.toMatchObject({ status: 409 });
    const reset = await write('reset', { version: 1 });
    expect(reset).toMatchObject({ text: template.text, template: true, version: 2 });
    expect(reset.updatedAt > edited.updatedAt).toBe(true);
  });
});
