import { api } from '@parapet/core';
import type { RunningProgram } from '@parapet/testkit/program';
import { chromium, type Page } from '@playwright/test';
import browserTests from '../playwright.config';

/** Creates the server's administrator, and lends a browser that is signed in as them. */
export async function withSignedInPage<T>(
  program: RunningProgram,
  work: (page: Page) => Promise<T>,
): Promise<T> {
  const browser = await chromium.launch(browserTests.use?.launchOptions);
  try {
    const page = await browser.newPage({ baseURL: program.url });
    const secret = program.setupLink?.split('#')[1];
    const data = { secret, username: 'bench', password: 'four words make a passphrase' };
    await page.request.post(api.setup.complete.path, { data, failOnStatusCode: true });
    return await work(page);
  } finally {
    await browser.close();
  }
}
