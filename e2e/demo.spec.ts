import { expect } from '@playwright/test';
import { rowsOf, signIn, test } from './support/console';

test.use({ demo: true });

test('demo mode lets anyone in, has something to show, and says what it is', async ({ page }) => {
  const banner = page.getByRole('complementary', { name: 'Demo mode' });
  await page.goto('/login');
  await expect(banner).toBeVisible();
  await expect(page.getByText('any username and passphrase will work')).toBeVisible();

  await signIn(page, { username: 'anyone', password: 'anything' });
  await expect(rowsOf(page, 'Alerts').first()).toBeVisible({ timeout: 60_000 });
  await expect(banner).toBeVisible();
});
