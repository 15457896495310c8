import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

export const PHONE = { width: 360, height: 740 };

/** What is in view passes axe, and fits a phone. */
export async function expectUsable(page: Page, place: string) {
  // Unless given another script, each analysis loads the whole of axe again.
  const axeSource = (await page.evaluate(() => 'axe' in window)) ? 'void 0' : undefined;
  const { violations } = await new AxeBuilder({ page, axeSource })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze();
  const serious = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  expect.soft(serious, place).toEqual([]);

  const desktop = page.viewportSize();
  await page.setViewportSize(PHONE);
  const tooWide = () =>
    [...document.querySelectorAll('html, main, header, section, table, [role=dialog] > *')]
      .filter((part) => part.scrollWidth > part.clientWidth + 1 && part.clientWidth > 1)
      .map((part) => part.outerHTML.slice(0, 120));
  // The chart redraws a moment after its box changes.
  await expect.poll(() => page.evaluate(tooWide), place).toEqual([]);
  await page.setViewportSize(desktop);
}
