import { gzipSync } from 'node:zlib';
import { startProgram } from '@parapet/testkit/program';
import type { Page } from '@playwright/test';
import { withinBudget, type Benchmark } from './benchmark';
import { withSignedInPage } from './browser';

const BUDGET_KB = 250;

async function gzippedKilobytes(page: Page): Promise<number> {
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
    const program = await startProgram();
    try {
      const value = await withSignedInPage(program, gzippedKilobytes);
      return [withinBudget({ label: 'gzipped', value }, BUDGET_KB, 'kB')];
    } finally {
      await program.stop();
    }
  },
};
