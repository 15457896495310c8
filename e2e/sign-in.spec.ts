import { readFileSync } from 'node:fs';
import { api } from '@parapet/core';
import { expect, type Page } from '@playwright/test';
import { TOTP, URI } from 'otpauth';
import { ADMIN, atBareAddress, rowsOf, signIn, test, toastOf } from './support/console';
import { addAuthenticator, scan } from './support/devices';
import { expectUsable } from './support/usable';

test.use({ expectsFailedRequests: true });

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const replyTo = (page: Page, { path }) =>
  page.waitForResponse((reply) => reply.url().endsWith(path));
const progressOf = (page: Page) =>
  page.getByRole('progressbar', { name: 'Authentication Progress' });
const recoveryCodesOf = (page: Page) =>
  page.getByRole('list', { name: 'Recovery codes' }).getByRole('listitem');

async function signOut(page: Page) {
  await page.getByRole('button', { name: 'Account:' }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(page).toHaveURL('/login');
}

async function addPasskey(page: Page, name: string) {
  await press(page, 'Add Passkey');
  await page.getByLabel('Name (optional)').fill(name);
  await press(page, 'Create Passkey');
}

/** Starts a sign-in at the portal, and reads its screen. */
async function showQrCode(page: Page) {
  await page.getByLabel('Polipus User ID').fill(ADMIN.username);
  const reply = replyTo(page, api.polipus.generateQr);
  await press(page, 'Generate QR Code');
  return {
    qrToken: (await (await reply).json()).qrToken,
    link: await scan(page.getByRole('img', { name: 'QR code' })),
    shortCode: await page.getByLabel('Short code').innerText(),
  };
}

const typeShortCode = (phone: Page, code: string) =>
  phone.getByLabel('Code on the waiting screen').fill(code);

test('a passkey made at set-up signs in on the same device, and a recovery code stands in for it', async ({
  page,
  program,
}) => {
  const reader = await addAuthenticator(page);
  await page.goto(program.setupLink);
  await page.getByLabel('Username').fill(ADMIN.username);
  await page.getByLabel('Passphrase').fill(ADMIN.password);
  await page.getByLabel('Repeat it').fill(ADMIN.password);
  await press(page, 'Create Administrator');
  await press(page, 'Create Passkey');
  const download = page.waitForEvent('download');
  await press(page, 'Save');
  const codes = await recoveryCodesOf(page).allInnerTexts();
  expect(
    readFileSync(await (await download).path(), 'utf8')
      .trim()
      .split('\n'),
  ).toEqual(codes);
  await press(page, 'I have saved them');
  await signOut(page);

  await page.goto('/');
  await press(page, 'Login with Biometrics');
  await page.getByLabel('Platform User ID').fill('  ');
  await press(page, 'Access Platform');
  await expect(page.getByRole('alert')).toHaveText('Please enter your User ID');
  await page.getByLabel('Platform User ID').fill('grace');
  await press(page, 'Access Platform');
  await expect(page.getByRole('alert')).toHaveText('That passkey does not sign in grace');
  await press(page, 'Cancel');
  await press(page, 'Login with Biometrics');
  await expect(page.getByLabel('Platform User ID')).toBeEmpty();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await page.getByLabel('Platform User ID').fill(ADMIN.username);
  await press(page, 'Access Platform');
  await expect(page).toHaveURL('/home');
  await page.goto('/');
  await expect(page).toHaveURL('/dashboard');

  await signOut(page);
  await page.goto('/polipus-login?next=/account');
  await showQrCode(page);
  await press(page, 'Use a passkey on this device');
  await expect(page).toHaveURL('/account');

  await signOut(page);
  await reader.recognises(false);
  await signIn(page, ADMIN);
  await press(page, 'Use a passkey');
  await expect(page.getByRole('alert')).toContainText('No passkey was used');
  await page.getByLabel('Verification code').fill(codes[0]);
  await press(page, 'Sign in');
  await page.getByRole('link', { name: 'Your Account' }).click();
  await expect(page.getByText(`${codes.length - 1} codes left`)).toBeVisible();
});

test('a phone denies one browser and approves the next, which gets a cookie but no token', async ({
  admin: phone,
  otherBrowser,
  program,
}) => {
  test.slow();
  await addAuthenticator(phone);
  await phone.goto('/account');
  await addPasskey(phone, 'Phone');
  const recoveryCode = await recoveryCodesOf(phone).first().innerText();
  await press(phone, 'I have saved them');

  const desk = await otherBrowser();
  await desk.goto('/polipus-login');
  await expect(progressOf(desk)).toHaveAttribute('aria-valuenow', '0');
  await press(desk, 'Generate QR Code');
  await expect(desk.getByRole('alert')).toHaveText('Please enter your Polipus User ID');
  const refused = await showQrCode(desk);
  await expect(toastOf(desk)).toContainText('QR Code Generated');
  await phone.goto(refused.link);
  await press(phone, 'Deny');
  await expect(phone.getByRole('heading')).toHaveText('Sign-in denied');
  await expect(toastOf(desk)).toContainText('Authentication FailedThe sign-in was denied');
  await expect(desk.locator('canvas')).toHaveCount(0);

  const { qrToken, link, shortCode } = await showQrCode(desk);
  expect(link).toMatch(new RegExp(`^${program.url}/approve#[\\w-]+$`));
  expect(qrToken).not.toContain(new URL(link).hash.slice(1));
  expect(link).not.toContain(qrToken);
  await expect(desk.getByText('No phone can reach this link')).toBeVisible();
  await expect(progressOf(desk)).toHaveAttribute('aria-valuenow', '50');
  await expectUsable(desk, 'the QR code');

  await phone.goto(link);
  await expect(phone.getByText(/Chrome on Linux/)).toBeVisible();
  await expect(progressOf(desk)).toHaveAttribute('aria-valuenow', '90');
  await typeShortCode(phone, `${shortCode}0`);
  await press(phone, 'Approve with a passkey');
  await expect(phone.getByText('That is not the code on the waiting screen')).toBeVisible();
  await expectUsable(phone, 'the approval');

  const tracked = replyTo(desk, api.polipus.trackActivity);
  const collected = desk.waitForResponse(
    async (reply) =>
      reply.url().endsWith(api.polipus.verifyBiometric.path) && (await reply.json()).success,
  );
  await typeShortCode(phone, shortCode);
  // It is in view for two seconds, which only a watcher inside the page is sure to catch.
  const success = desk.waitForFunction(
    () => /You are signed in.*Authentication Successful.*/.exec(document.body.textContent)?.[0],
    null,
    { timeout: 60_000 },
  );
  await press(phone, 'Approve with a passkey');
  expect(await (await success).jsonValue()).toMatch(/Risk Score (\d+)\/100.*Risk Score: \1\/100/);
  expect((await tracked).status()).toBe(200);
  await expect(desk).toHaveURL('/home');
  await expect(phone.getByRole('heading')).toHaveText('Sign-in approved');
  await phone.reload();
  await expect(phone.getByRole('heading')).toHaveText(/expired or was already used/);

  expect(await (await collected).json()).not.toHaveProperty('sessionToken');
  const cookies = await desk.context().cookies();
  expect(cookies).toMatchObject([{ httpOnly: true }]);
  const readable = await desk.evaluate(() =>
    JSON.stringify([document.cookie, localStorage, sessionStorage]),
  );
  expect(readable).not.toContain(cookies[0].value);

  await desk.goto('/account');
  await press(desk, 'Set Up');
  await expect(toastOf(desk).getByRole('link', { name: 'Sign in again' })).toBeVisible();
  await desk.goto('/settings?tab=users');
  await press(desk, 'Create Token');
  const dialog = desk.getByRole('dialog');
  await dialog.getByLabel('Name').fill('Nightly job');
  await desk.keyboard.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('approved from another device');
  await dialog.getByRole('link', { name: 'Sign in again' }).click();
  await expect(desk.getByText('Confirm that it is you')).toBeVisible();
  await signIn(desk, ADMIN);
  await desk.getByLabel('Verification code').fill(recoveryCode);
  await press(desk, 'Sign in');
  await expect(desk).toHaveURL('/settings?tab=users');
  await press(desk, 'Create Token');
  await dialog.getByLabel('Name').fill('Nightly job');
  await desk.keyboard.press('Enter');
  await expect(dialog).toContainText('shown only once');
});

test('at a bare address the pages say why passkeys cannot work, and take the passphrase and a code', async ({
  admin: desk,
  otherBrowser,
  program,
}) => {
  await desk.goto('/account');
  await press(desk, 'Set Up');
  const app = URI.parse(await scan(desk.getByRole('img', { name: 'QR code' }))) as TOTP;
  await expect(desk.getByText(app.secret.base32)).toBeVisible();
  await desk.getByLabel('Code from the app').fill(app.generate());
  await press(desk, 'Turn On');
  const recoveryCode = await recoveryCodesOf(desk).first().innerText();
  await press(desk, 'I have saved them');
  await signOut(desk);

  await desk.getByLabel('Username').fill(ADMIN.username);
  await desk.getByRole('link', { name: 'Scan a QR code' }).click();
  const phone = await otherBrowser();
  await phone.goto(atBareAddress(await scan(desk.getByRole('img', { name: 'QR code' }))));
  await expect(phone.getByText('this page is at a bare address (127.0.0.1)')).toBeVisible();
  await typeShortCode(phone, await desk.getByLabel('Short code').innerText());
  await phone.getByLabel('Passphrase').fill(ADMIN.password);
  await press(phone, 'Approve');
  await phone.getByLabel('Verification code').fill('12345');
  await press(phone, 'Approve');
  await expect(phone.getByText('That code is wrong')).toBeVisible();
  // The current code was spent on turning the app on; the next one is already accepted.
  await phone
    .getByLabel('Verification code')
    .fill(app.generate({ timestamp: Date.now() + 30_000 }));
  await press(phone, 'Approve');
  await expect(desk).toHaveURL('/dashboard');

  await phone.goto(atBareAddress(program.url));
  await press(phone, 'Login with Biometrics');
  await expect(phone.getByText('this page is at a bare address')).toBeVisible();
  await signIn(phone, ADMIN);
  await phone.getByLabel('Verification code').fill(recoveryCode);
  await press(phone, 'Sign in');
  await expect(phone).toHaveURL(/\/home$/);
});

test('a user changes their passphrase, ends a session, and keeps several passkeys', async ({
  admin: page,
  otherBrowser,
}) => {
  const password = 'lantern orchard gravel tide';
  await page.goto('/account');
  await press(page, 'Change Passphrase');
  await page.getByLabel('Current passphrase').fill('not the passphrase');
  await page.getByLabel('New passphrase').fill(password);
  await page.getByLabel('Repeat it').fill(password);
  await press(page, 'Change');
  await expect(page.getByText('That is not your current passphrase')).toBeVisible();
  await page.getByLabel('Current passphrase').fill(ADMIN.password);
  await press(page, 'Change');
  await expect(toastOf(page)).toContainText('Passphrase changed');

  const laptop = await otherBrowser();
  await laptop.goto('/account');
  await signIn(laptop, { ...ADMIN, password });
  await expect(laptop.getByText('Recent failed sign-ins')).toBeVisible();
  const other = rowsOf(page, 'Active Sessions').filter({ hasNotText: 'This session' });
  await other.getByRole('button', { name: 'Actions' }).click();
  await page.getByRole('menuitem', { name: 'Terminate' }).click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Terminate' }).click();
  await expect(laptop.getByText('Your session has ended')).toBeVisible({ timeout: 30_000 });

  const reader = await addAuthenticator(page);
  await addPasskey(page, 'Laptop');
  await press(page, 'I have saved them');
  await addPasskey(page, 'Yellow key');
  await expect(page.getByRole('alert')).toContainText('already holds a passkey');
  await reader.unplug();
  await addAuthenticator(page, 'usb');
  await press(page, 'Create Passkey');
  const passkeys = page.getByRole('listitem').filter({ hasText: 'Last used' });
  await expect(passkeys).toHaveCount(2);
  await passkeys.filter({ hasText: 'Laptop' }).getByRole('button').click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Remove' }).click();
  await expect(passkeys).toHaveText([/Yellow key/]);

  await signOut(page);
  await page.getByLabel('Username').fill(ADMIN.username);
  await press(page, 'Use a passkey');
  await expect(page).toHaveURL('/dashboard');
});

test('the portal simulates nothing outside demo mode, and starts over when it cannot get a code', async ({
  page,
}) => {
  await page.goto('/polipus-login');
  await showQrCode(page);
  await expect(page.getByText(/simulate/i)).toHaveCount(0);
  await press(page, 'Start New Authentication');
  await expect(page.getByLabel('Polipus User ID')).toBeEmpty();

  await page.route(`**${api.polipus.generateQr.path}`, (route) => route.abort());
  await page.getByLabel('Polipus User ID').fill(ADMIN.username);
  await press(page, 'Generate QR Code');
  await expect(toastOf(page)).toContainText('QR Generation Failed');
  await expect(progressOf(page)).toHaveAttribute('aria-valuenow', '0');

  await page.goto('/');
  await press(page, 'Login with Biometrics');
  await page.getByLabel('Platform User ID').fill(ADMIN.username);
  await press(page, 'Access Platform');
  await expect(page.getByText('Authentication failed. Please try again.')).toBeVisible();
});

test('three wrong short codes end the link', async ({ page, program }) => {
  const body = { polipusUserId: ADMIN.username };
  await page.goto((await program.client.call(api.polipus.generateQr, { body })).qrCodeData);
  await press(page, 'Use my passphrase instead');
  await page.getByLabel('Passphrase').fill(ADMIN.password);
  for (const guess of ['1', '2', '3']) {
    await typeShortCode(page, guess);
    await Promise.all([replyTo(page, api.polipus.approve), press(page, 'Approve')]);
  }
  await expect(page.getByRole('heading')).toHaveText('Too many wrong codes');
});

test.describe(() => {
  test.use({ demo: true });

  test('in demo mode the scan and the latency are simulated, and say so', async ({ page }) => {
    await page.goto('/');
    await expect(page.getByText('the scan is simulated')).toBeVisible();
    await page.getByRole('link', { name: 'Scan a QR code' }).click();
    await expect(page.getByText(/^[2-6]\d ms \(simulated\)$/)).toBeVisible();
    await showQrCode(page);
    await press(page, 'Simulate Biometric Scan (Demo)');
    await expect(page).toHaveURL('/home');
  });
});
