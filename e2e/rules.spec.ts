import { api } from '@parapet/core';
import { importText } from '@parapet/testkit/import-text';
import { eventLines, wordRule } from '@parapet/testkit/sigma-rules';
import { expect } from '@playwright/test';
import { openLive, rowsOf, test } from './support/console';
import { expectUsable } from './support/usable';

test('a rule is written, corrected, backtested and turned on', async ({ admin: page, program }) => {
  await importText(program.client, 'shop.jsonl', eventLines('web1', '<b>odd</b>', 'fine'));
  await openLive(page, '/rules');
  await page.getByRole('link', { name: 'New rule' }).click();
  const editor = page.getByRole('textbox', { name: 'Rule text' });
  async function write(text: string) {
    await editor.press('ControlOrMeta+a');
    await page.keyboard.insertText(text);
  }
  await write(wordRule('a', ['odd'], 'level: loud'));
  await expect(page.getByRole('alert')).toContainText('Line 10');
  await expect(page.locator('.cm-lintRange-error')).toHaveText('loud');
  await write(wordRule('a', ['odd']));
  await expect(page.getByText('Valid.')).toBeVisible();

  await page.getByRole('button', { name: 'Run backtest' }).click();
  await expect(page.getByText('1 hit in 2 stored events')).toBeVisible();
  await expectUsable(page, 'the rule editor');
  expect(await program.client.call(api.alerts.list)).toEqual([]);

  await page.getByRole('button', { name: 'Save and turn on' }).click();
  await expect(page.getByRole('dialog')).toContainText('Ann Author');
  await page.getByRole('link', { name: 'Its alerts' }).click();
  await expect(rowsOf(page, 'Alerts')).toContainText(['Rule a: web1']);
});

test('a YARA rule shows its compile error in place, and is saved', async ({ admin: page }) => {
  await openLive(page, '/rules');
  await page.getByRole('link', { name: 'New YARA rule' }).click();
  await expect(page.getByText('Valid.')).toBeVisible();
  async function write(text: string) {
    await page.getByRole('textbox', { name: 'Rule text' }).press('ControlOrMeta+a');
    await page.keyboard.insertText(text);
  }
  await write('rule Odd {\n  strings: $a = "odd"\n  condition: $a and nothing\n}');
  await expect(page.getByRole('alert')).toContainText('Line 3: Unknown identifier');
  await expect(page.locator('.cm-lintRange-error')).toHaveText('nothing');
  await expectUsable(page, 'the YARA editor');
  await write('rule Odd { strings: $a = "odd" condition: $a }');
  await page.getByRole('button', { name: 'Save and turn on' }).click();
  await expect(page.getByRole('dialog')).toContainText('files and memory');
});
