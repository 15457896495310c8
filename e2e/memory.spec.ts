import { api } from '@parapet/core';
import { workstationFiles } from '@parapet/engines/making-dumps';
import { MARKER, MARKER_RULE, markedBytes } from '@parapet/testkit/marked-files';
import { expect } from '@playwright/test';
import { openLive, test } from './support/console';
import { importFiles } from './support/samples';
import { expectUsable } from './support/usable';

test.use({ expectsFailedRequests: true });

test("a dump outlasts a dropped connection, and takes Volatility's output", async ({
  admin: page,
  program,
}) => {
  await importFiles(program.client, { 'marker.yar': MARKER_RULE });
  await openLive(page, '/memory-forensics');
  let parts = 0;
  await page.route('**/api/memory-uploads/*', (route) =>
    route.request().method() === 'PATCH' && ++parts === 1 ? route.abort() : route.continue(),
  );
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Upload Dump' }).first().click();
  const mimeType = 'application/octet-stream';
  await (await chooser).setFiles({ name: 'desk-07', mimeType, buffer: markedBytes() });
  await page.getByRole('link', { name: 'Open the dump' }).click();
  expect([parts, (await program.client.all(api.memoryDumps.list)).length]).toEqual([2, 1]);

  const panel = page.getByRole('dialog', { name: 'desk-07' });
  await expect(panel).toContainText('EXPLOIT DETECTED');
  await panel.getByRole('tab', { name: 'YARA (1)' }).click();
  await panel.getByRole('button', { name: '0x2010' }).click();
  await expect(panel.locator('mark').nth(1)).toHaveText(MARKER.slice(0, 16));

  await panel.getByRole('button', { name: 'Attach Volatility Output' }).click();
  const dialog = page.getByRole('dialog', { name: 'Attach Volatility Output' });
  const listing = workstationFiles(new Date())['windows.pslist.json'];
  await dialog.locator('input[type=file]').setInputFiles([
    { name: 'notes.json', mimeType, buffer: Buffer.from('{') },
    { name: 'pslist.json', mimeType, buffer: Buffer.from(listing) },
  ]);
  await expect(dialog.getByRole('alert')).toContainText('notes.json');
  await expect(dialog).toContainText(/pslist\.json: Attached \d+ records/);
  await dialog.getByRole('button', { name: 'Done' }).click();
  await panel.getByRole('tab', { name: /^Processes/ }).click();
  await expect(panel.getByRole('row', { name: /scvhost/ })).toContainText(/HIGH|MEDIUM/);
  await expectUsable(page, "a dump's processes");
});
