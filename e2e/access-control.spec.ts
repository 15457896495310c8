import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { api } from '@parapet/core';
import { newPerson, PASSPHRASE, secretOf } from '@parapet/testkit/people';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, type Page } from '@playwright/test';
import { ADMIN, openLive, rowsOf, test, toastOf } from './support/console';
import { dropFiles, FILES, importFiles, LISTED } from './support/samples';

test.use({ expectsFailedRequests: true });

const press = (within, name: string) => within.getByRole('button', { name, exact: true }).click();
const agree = (page: Page, action: string) => press(page.getByRole('alertdialog'), action);
const figure = (page: Page, label: string) =>
  page.getByRole('main').getByRole('link', { name: label });
const share = (page: Page, title: string) => page.locator('section', { hasText: title });

async function signInAs(page: Page, username: string) {
  const data = { username, password: PASSPHRASE };
  expect((await page.request.post(api.session.signIn.path, { data })).status()).toBe(200);
}

async function switchTo(page: Page, organisation: string) {
  await page.getByRole('button', { name: 'Organisation:' }).click();
  await page.getByRole('menuitem', { name: organisation }).click();
}

test('an invited user is thrown out at once by Terminate, by a reset and by Disable', async ({
  admin: page,
  otherBrowser,
}) => {
  await openLive(page, '/access-control?tab=users');
  await press(page, 'Add User');
  await page.getByLabel('Username').fill('sam');
  await page.getByLabel('Job title').selectOption('Satellite Controller');
  await expect(page.getByLabel('Clearance')).toHaveValue('confidential');
  await press(page, 'Create Invitation');

  const theirs = await otherBrowser();
  const acceptShownLink = async () => {
    const secret = secretOf(await page.getByText('/invite#').innerText());
    await theirs.request.post(api.session.acceptInvitation.path, {
      data: { secret, password: PASSPHRASE },
    });
    await press(page, 'Done');
    await openLive(theirs, '/threats');
  };
  const thrownOut = () => expect(theirs.getByText('Your session has ended')).toBeVisible();
  await acceptShownLink();
  await expect(rowsOf(page, 'Users').filter({ hasText: 'sam' })).toContainText(
    /Satellite Controller.*analyst.*CONFIDENTIAL.*Active/,
  );

  await page.getByRole('tab', { name: 'Active Sessions' }).click();
  await press(rowsOf(page, 'Active Sessions').filter({ hasText: 'sam' }), 'View');
  await expect(page.getByRole('dialog')).toContainText(/45.*New device.*25.*New network.*20/);
  await press(page.getByRole('dialog'), 'Terminate');
  await agree(page, 'Terminate');
  await thrownOut();
  await expect(rowsOf(page, 'Active Sessions')).toHaveText([/ada.*This session/]);

  await signInAs(theirs, 'sam');
  await openLive(theirs, '/threats');
  await page.getByRole('tab', { name: 'User Management' }).click();
  await press(rowsOf(page, 'Users').filter({ hasText: 'sam' }), 'Manage');
  await press(page, 'Reset Credentials');
  await agree(page, 'Reset Credentials');
  await thrownOut();

  await acceptShownLink();
  await press(page, 'Disable');
  await agree(page, 'Disable');
  await thrownOut();
  await expect(page.getByRole('button', { name: 'Enable' })).toBeVisible();
});

test('failed sign-ins are counted, and open an event to investigate and resolve', async ({
  admin: page,
  program,
}) => {
  const { name: username } = await newPerson(program.client, { name: 'sam' });
  await program.client.call(api.users.invite, { body: { name: 'not yet joined', role: 'viewer' } });
  await openLive(page, '/access-control');
  await expect(page.getByText('No unresolved security events')).toBeVisible();
  await expect(share(page, 'MFA Coverage')).toContainText('0% 0 of 2');
  for (let made = 0; made < 5; made += 1) {
    const guess = program.client.call(api.session.signIn, {
      body: { username, password: 'guess' },
    });
    await expect(guess).rejects.toMatchObject({ status: 401 });
  }
  await expect(figure(page, 'Failed Logins')).toHaveText(/Logins5Last/);
  await figure(page, 'Failed Logins').click();
  await expect(rowsOf(page, 'Login Attempts')).toHaveText(
    Array(5).fill(/FAILED.*sam.*Wrong passphrase/),
  );

  await importFiles(program.client);
  await page.getByRole('tab', { name: 'Security Events' }).click();
  const events = rowsOf(page, 'Security Events');
  await expect(events).toHaveText([/Repeated failed sign-ins for sam.*Open/]);
  await press(events, 'Investigate');
  await expect(page.getByRole('dialog')).toContainText(/Acknowledged.*by ada.*Wrong passphrase/);
  await page.keyboard.press('Escape');
  await press(events, 'Resolve');
  await page.getByLabel('Verdict').selectOption('benign');
  await press(page.getByRole('dialog'), 'Resolve');
  await expect(page.getByText('No unresolved security events')).toBeVisible();
  await page.getByRole('radio', { name: 'Resolved', exact: true }).click();
  await expect(events).toHaveText([/sam.*Benign/]);

  await page.goto('/access-control');
  await page.getByRole('link', { name: 'Show the rest of MFA Coverage' }).click();
  await expect(rowsOf(page, 'Users')).toHaveText([/ada/, /sam/]);
  await program.client.call(api.organisations.create, { body: { name: 'Acme' } });
  await page.goto('/access-control');
  await switchTo(page, 'Acme');
  await expect(share(page, 'MFA Coverage')).toContainText('— Nobody has a passphrase');
});

test('staff work across organisations, and are offered what their role in each allows', async ({
  admin: page,
  program,
  target,
}) => {
  const { client } = program;
  for (const name of ['Acme', 'Birch'])
    await client.call(api.organisations.create, { body: { name } });
  await newPerson(client, { name: 'sam' });
  await importFiles(client.with({ organisation: 'Birch' }));
  await page.goto('/settings?tab=users');
  await press(rowsOf(page, 'Users').filter({ hasText: 'sam' }), 'Manage');
  await page.getByLabel('Birch').selectOption('viewer');
  await press(page, 'Save');
  await expect(toastOf(page)).toContainText('Saved sam');

  await page.goto('about:blank');
  await signInAs(page, 'sam');
  await openLive(page, '/audit');
  await expect(
    page.getByText('Audit Trail needs the admin role. Your role in Default is analyst.'),
  ).toBeVisible();
  await expect(page.getByRole('link', { name: /Audit Trail|Access Control/ })).toHaveCount(0);
  await page.keyboard.press('Control+k');
  await expect(page.getByRole('option', { name: 'Settings' })).toBeVisible();
  await expect(page.getByRole('option', { name: /Audit Trail|Access Control/ })).toHaveCount(0);
  await page.goto('/settings?tab=users');
  await expect(page.getByText('User Management needs the admin role.')).toBeVisible();

  await switchTo(page, 'All organisations');
  await openLive(page, '/threats');
  await dropFiles(page, FILES);
  await expect(
    page.getByRole('dialog').getByRole('button', { name: /Default|Acme|Birch/ }),
  ).toHaveText(['Default', 'Acme']);
  await press(page.getByRole('dialog'), 'Acme');
  const alertOf = (name: string) => rowsOf(page, 'Alerts').filter({ hasText: name });
  await press(alertOf('Acme'), 'Actions');
  await page.getByRole('menuitem', { name: 'Acknowledge' }).click();
  await expect(alertOf('Acme')).toContainText('Acknowledged');
  await expect(alertOf('Birch')).toContainText('Open');
  await expect(alertOf('Birch').getByRole('button', { name: 'Actions' })).toHaveCount(0);

  await page.goto(`/threat-hunting?q=source.ip:${LISTED}&lookup=${LISTED}`);
  for (const name of ['Acme', 'Birch'])
    await expect(page.getByRole('dialog').getByText(name).first()).toBeVisible();
  await page.keyboard.press('Escape');
  for (const name of ['Acme', 'Birch'])
    await expect(rowsOf(page, 'Events').filter({ hasText: name })).toHaveCount(3);

  await page.goto('/website-monitoring');
  await page.getByRole('button', { name: 'Add Website' }).first().click();
  await press(page.getByRole('dialog'), 'Acme');
  await page.getByLabel('Website URL').fill(target.url);
  await page.getByLabel('Display Name').fill('Shop');
  await press(page.getByRole('dialog'), 'Add Website');
  await expect(page.getByRole('article', { name: 'Shop' })).toContainText('Acme');
});

test("the audit trail records an export, marks a client's report and names an altered record", async ({
  admin: page,
  program,
}) => {
  const data = { polipusUserId: ADMIN.username, activityType: 'page_view' };
  expect((await page.request.post(api.polipus.trackActivity.path, { data })).ok()).toBe(true);
  await openLive(page, '/audit');
  const records = rowsOf(page, 'Audit Trail');
  await records.filter({ hasText: 'Reported by client' }).press('Enter');
  await expect(page.getByRole('dialog')).toContainText('The server did not see it happen');
  await page.keyboard.press('Escape');

  const download = page.waitForEvent('download');
  await press(page, 'Export CSV');
  expect(readFileSync(await (await download).path(), 'utf8')).toContain('session.sign-in');
  await expect(records.first()).toContainText(/ada.*list\.export.*audit-records/);

  await press(page, 'Verify');
  await expect(page.getByRole('dialog')).toContainText(
    /No record is altered or missing.*Default.*INTACT/,
  );
  await page.keyboard.press('Escape');
  const database = new DatabaseSync(join(program.dataDir, 'parapet.sqlite'), { timeout: 10_000 });
  database.exec("UPDATE audit_records SET actor = 'someone else' WHERE sequence = 2");
  database.close();
  await press(page, 'Verify');
  await expect(page.getByRole('dialog')).toContainText(/1 of 1 chain failed.*ALTERED.*No\. 2/);
});
