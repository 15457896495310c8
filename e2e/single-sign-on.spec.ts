import { api } from '@parapet/core';
import { CLIENT, startIdentityProvider } from '@parapet/testkit/identity-provider';
import { expect } from '@playwright/test';
import { openLive, test, toastOf } from './support/console';
import { expectUsable } from './support/usable';

test.use({ expectsFailedRequests: true });

test('an administrator sets up single sign-on, and a colleague comes in by it', async ({
  admin: page,
  program,
  complaints,
}) => {
  test.slow();
  const provider = await startIdentityProvider(program.url);
  provider.people.set('grace', { groups: ['soc'] }).set('guest', { groups: ['visitors'] });
  const button = page.getByRole('button', { name: 'Staff login' });

  async function logInAs(account: string) {
    await page.context().clearCookies({ domain: '127.0.0.1' });
    await button.click();
    await page.getByLabel('Account').fill(account);
    await page.getByRole('button', { name: 'Continue' }).click();
  }

  try {
    await test.step('a wrong issuer is named, and what was typed is kept', async () => {
      await openLive(page, '/settings?tab=single-sign-on');
      await expect(page.getByText(`${program.url}/single-sign-on`)).toBeVisible();
      await page.getByLabel('Issuer').fill(`${provider.issuer}/realm`);
      await page.getByLabel('Client ID').fill(CLIENT.clientId);
      await page.getByLabel('Client secret').fill(CLIENT.clientSecret);
      await page.getByLabel('Button label').fill('Staff login');
      const mapping = page.getByRole('group', { name: 'Mapping 1' });
      await mapping.getByLabel('Group').fill('soc');
      await mapping.getByLabel('Role').selectOption('analyst');
      await page.getByRole('button', { name: 'Check and Save' }).click();
      await expect(page.getByLabel('Issuer')).toHaveAccessibleDescription(/HTTP 404/);

      await page.getByLabel('Issuer').fill(provider.issuer);
      await page.getByRole('button', { name: 'Check and Save' }).click();
      await expect(toastOf(page)).toContainText('Saved single sign-on');
      await expect(page.getByLabel('Client secret')).toHaveValue('');
      await expectUsable(page, 'Single Sign-On, set up');
    });

    await test.step('someone in no mapped group is told why', async () => {
      await page.context().clearCookies();
      await page.goto('/login');
      await expect(button).toBeVisible();
      await logInAs('guest');
      await expect(page.getByRole('alert')).toContainText('None of your groups');
      await expect(page).toHaveURL('/single-sign-on');
    });

    await test.step('a colleague approves a waiting terminal', async () => {
      const { qrCodeData, qrToken, shortCode } = await program.client.call(api.polipus.generateQr, {
        body: { polipusUserId: 'grace' },
      });
      await page.goto(qrCodeData);
      await page.getByLabel('Code on the waiting screen').fill(shortCode);
      await logInAs('grace');
      await expect(page.getByRole('heading', { name: 'Sign-in approved' })).toBeVisible();
      const collected = await program.client.call(api.polipus.verifyBiometric, {
        body: { qrToken },
      });
      expect(collected.success).toBe(true);
    });

    await test.step('and signs in, to the page that they asked for', async () => {
      await page.goto('/threats');
      await logInAs('grace');
      await expect(page).toHaveURL('/threats');
      const identity = await (await page.request.get(api.session.get.path)).json();
      expect(identity).toMatchObject({ name: 'grace', role: 'analyst' });
      expect(await page.evaluate(() => document.cookie)).toBe('');
    });
  } finally {
    await provider.stop();
  }
  // The provider is the one other place to which this journey may go.
  expect(complaints.splice(0).filter((url) => !url.startsWith(provider.issuer))).toEqual([]);
});
