import { followImport, type ApiClient } from '@parapet/api-client';
import { api } from '@parapet/core';
import { accessLogLines, logText } from '@parapet/testkit/log-generators';
import type { Page } from '@playwright/test';

export const LISTED = '203.0.113.7';

/** 120 recent lines, three of them from the listed address. */
export const ACCESS_LOG = logText(
  accessLogLines({
    count: 120,
    start: new Date(Date.now() - 60_000),
    planted: { addresses: [LISTED], every: 40 },
  }),
);

export const FILES = { 'access.log': ACCESS_LOG, 'bad-addresses.txt': `${LISTED}\n203.0.113.99\n` };

export async function importFiles(client: ApiClient, files: Record<string, string> = FILES) {
  for (const [name, text] of Object.entries(files)) {
    const started = await client.call(api.imports.create, {
      query: { name },
      file: Buffer.from(text),
    });
    await followImport(client, started);
  }
}

export async function dropFiles(page: Page, files: Record<string, string>) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
}

export function addWebsite(client: ApiClient, url: string, name = 'Shop') {
  return client.call(api.websites.create, { body: { url, name } });
}

export async function checkWebsite(client: ApiClient, id: string, times = 1) {
  for (let done = 0; done < times; done++)
    await client.call(api.websites.check, { params: { id } });
}
