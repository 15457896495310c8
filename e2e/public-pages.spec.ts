import { api } from '@parapet/core';
import { expect, type Page } from '@playwright/test';
import { CONSOLE_ROUTES, PUBLIC_ROUTES } from '../apps/web/src/app/routes';
import { openLive, rowsOf, test, toastOf } from './support/console';
import { expectUsable } from './support/usable';

const MESSAGE = '<img src=x> **not bold**\nSecond line';

async function fill(page: Page, fields: Record<string, string>) {
  for (const [label, value] of Object.entries(fields)) {
    await page.getByLabel(label, { exact: true }).fill(value);
  }
}

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

test.describe(() => {
  test.use({ expectsFailedRequests: true });

  test("a visitor's forms survive a failure, confirm for three seconds and promise nothing unset", async ({
    page,
    program,
  }) => {
    const sender = { 'Full Name': 'Zoë', 'Email Address': 'zoe@example.com', Message: MESSAGE };
    await page.clock.install();
    await page.goto('/contact');
    await expect(page.getByRole('status', { name: 'Server' })).toHaveText('System Online');
    await fill(page, { ...sender, 'Company Name': 'Example' });

    await page.route(/healthz|api/, (route) => route.abort());
    await page.clock.fastForward(15_000);
    await expect(page.getByRole('status', { name: 'Server' })).toHaveText('Offline');
    await press(page, 'Send Message');
    await expect(toastOf(page)).toContainText('Failed to send message');
    await expect(page.getByRole('textbox', { name: 'Message' })).toHaveValue(MESSAGE);

    await page.unrouteAll();
    await page.clock.pauseAt(Date.now() + 600_000);
    await press(page, 'Send Message');
    await expect(page.getByRole('main')).toContainText('Our team will respond by e-mail.');
    await expect(toastOf(page)).toContainText('Message sent successfully!');
    await page.clock.runFor(2900);
    await expect(page).toHaveURL('/contact');
    await page.clock.resume();
    await expect(page).toHaveURL('/home');

    await page.goto('/support');
    await expect(page.getByRole('heading', { level: 2 })).toHaveText([
      'Submit a Support Request',
      'Helpful Resources',
    ]);
    await fill(page, { ...sender, Subject: 'Help' });
    await press(page, 'Submit Request');
    await expect(page.getByText('Request Submitted!')).toBeVisible();
    await expect(page.getByLabel('Subject')).toHaveValue('');
    expect(await program.client.all(api.messages.list)).toMatchObject([
      { kind: 'support', message: MESSAGE },
      { kind: 'sales', message: MESSAGE },
    ]);
  });

  test("an administrator publishes texts, and never overwrites another's unawares", async ({
    admin: page,
    program,
  }) => {
    await openLive(page, '/settings?tab=public');
    await fill(page, { 'Response time': '2 days', 'Start Chat link': 'https://example.com/chat' });
    await press(page, 'Add a benefit');
    await fill(page, { 'Text of benefit 1': 'A named analyst' });
    await program.client.call(api.siteTexts.update, { body: { version: 0, chatHours: 'Never' } });
    await press(page, 'Publish');
    await expect(page.getByText('changed this while you were editing')).toBeVisible();
    await expectUsable(page, 'the editor');
    await press(page, 'Keep mine');
    await press(page, 'Publish');
    await expect(toastOf(page)).toContainText('Published');

    await page.getByRole('radio', { name: 'Terms of Service' }).click();
    await page
      .getByRole('textbox', { name: 'Text', exact: true })
      .fill('## 1. Ours\n\n<b>Plain</b>');
    await page.getByRole('radio', { name: 'Details' }).click();
    await expect(page.getByLabel('Start Chat link')).toBeVisible();
    await page.getByRole('radio', { name: 'Terms of Service' }).click();
    await expect(page.getByRole('group', { name: 'Preview' })).toContainText('1. Ours');
    await press(page, 'Publish');
    await expect(page.getByRole('button', { name: 'Reset to the template' })).toBeVisible();

    await page.goto('/support');
    await expect(page.getByRole('link', { name: 'Start Chat' })).toHaveAttribute(
      'href',
      'https://example.com/chat',
    );
    await expect(page.getByRole('main')).toContainText(/within 2 days.*A named analyst/);
    await page.getByRole('link', { name: 'Privacy Policy' }).click();
    await expect(page.getByText('written by a language model')).toBeVisible();
    await page.getByRole('link', { name: 'Terms of Service' }).click();
    await expect(page.getByText('<b>Plain</b>')).toBeVisible();
    await expect(page.getByText('written by a language model')).toBeHidden();

    await page.goto('/settings?tab=public&text=terms-of-service');
    await expect(page.getByRole('group', { name: 'Preview' })).toBeVisible();
    await expectUsable(page, 'the legal editor');
    await press(page, 'Reset to the template');
    await press(page, 'Reset');
    await expect(page.getByRole('textbox', { name: 'Text', exact: true })).toHaveValue(/## 14\. /);
  });
});

test('a message reaches the open inbox as text, to be answered, marked and deleted', async ({
  admin: page,
  program,
}) => {
  await openLive(page, '/inbox');
  await expect(page.getByText('No messages')).toBeVisible();
  await program.client.call(api.messages.support, {
    body: { name: 'Zoë', email: 'zoe@example.com', subject: 'Help', message: MESSAGE },
  });
  await rowsOf(page, 'Messages').filter({ hasText: 'UNREAD' }).press('Enter');
  await expect(page.getByRole('dialog')).toContainText(MESSAGE);
  await expect(page.getByRole('link', { name: 'Reply' })).toHaveAttribute(
    'href',
    'mailto:zoe@example.com?subject=Re%3A%20Help',
  );
  await expectUsable(page, 'a message');
  await press(page, 'Mark read');
  await expect(page.getByRole('button', { name: 'Mark unread' })).toBeVisible();
  await press(page, 'Delete');
  await page.getByRole('alertdialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('No messages')).toBeVisible();
});

test('the overview links only to what exists, and has figures only for someone signed in', async ({
  admin: page,
}) => {
  const links = (selector: string) =>
    page
      .locator(`${selector} a`)
      .evaluateAll((all: HTMLAnchorElement[]) => all.map((a) => a.pathname));
  await page.goto('/support');
  await page.getByRole('link', { name: 'FAQ' }).click();
  await page.locator('main p').getByRole('link', { name: 'importing' }).click();
  await expect(page).toHaveURL('/manual/importing');
  const pages = [...CONSOLE_ROUTES, ...PUBLIC_ROUTES].map(({ path }) => path);
  pages.push(...(await links('main nav')));

  await page.goto('/home');
  await expect(page.getByRole('link', { name: 'Protected Clients' })).toContainText('1');
  expect((await links('main')).filter((path) => !pages.includes(path))).toEqual([]);

  await page.context().clearCookies();
  await page.reload({ waitUntil: 'networkidle' });
  await expect(page.getByRole('heading', { name: 'Core Systems' })).toBeVisible();
  await expect(page.getByText('Protected Clients')).toBeHidden();
});
