import { gzipSync } from 'node:zlib';
import { api } from '@parapet/core';
import { startProgram, type RunningProgram } from '@parapet/testkit/program';
import { chromium, type Browser } from '@playwright/test';
import browserTests from '../playwright.config';
import { withinBudget, type Benchmark } from './benchmark';

const BUDGET_KB = 250;

async function gzippedKilobytes(browser: Browser, program: RunningProgram): Promise<number> {
  const page = await browser.newPage({ baseURL: program.url });
  const secret = program.setupLink?.split('#')[1];
  const administrator = { secret, username: 'bench', password: 'four words make a passphrase' };
  await page.request.post(api.setup.complete.path, { data: administrator, failOnStatusCode: true });

  const scripts: Promise<Buffer>[] = [];
  page.on('response', (reply) => {
    if (new URL(reply.url()).pathname.endsWith('.js')) scripts.push(reply.body());
  });
  await page.goto('/dashboard', { waitUntil: 'networkidle' });
  await page.getByRole('heading', { level: 1 }).waitFor();
  return (await Promise.all(scripts)).reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000;
}

export const firstPage: Benchmark = {
  name: 'first-page',
  title: 'the JavaScript that a browser fetches for the dashboard',
  async run() {
    const browser = await chromium.launch(browserTests.use?.launchOptions);
    const program = await startProgram();
    try {
      const value = await gzippedKilobytes(browser, program);
      return [withinBudget({ label: 'gzipped', value }, BUDGET_KB, 'kB')];
    } finally {
      await Promise.all([browser.close(), program.stop()]);
    }
  },
};
