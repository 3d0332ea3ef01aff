// The explorer's parts, found the way a user or a screen reader finds them.
import { AxeBuilder } from '@axe-core/playwright';
import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';

const PATIENCE = { timeout: 20_000 };

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });
export const dialog = (page: Page, name: string | RegExp) => page.getByRole('dialog', { name });
export const details = (page: Page) => page.getByRole('region', { name: 'Details' });
export const headline = (page: Page) => page.getByRole('heading', { level: 1 });
export const options = (page: Page, list: string) => page.getByRole('listbox', { name: list }).getByRole('option');

export const goTo = (page: Page, name: string) =>
  button(page.getByRole('navigation', { name: 'Pages' }), new RegExp(`^${name}`)).click();
export const showPanel = (page: Page, name: string) =>
  button(page.getByRole('navigation', { name: 'Details' }), new RegExp(`^${name}`)).click();

/** The inspector's row of an attribute. */
export const row = (page: Page, name: string) =>
  details(page)
    .getByRole('row')
    .filter({ has: page.getByRole('rowheader').getByText(name, { exact: true }) });

/** An expectation on the text of all that a locator finds, retried until it holds. */
export const expectText = (locator: Locator) =>
  expect.poll(async () => (await locator.allInnerTexts()).join('\n'), PATIENCE);
export const expectCount = (locator: Locator) => expect.poll(() => locator.count(), PATIENCE);

export const drawn = (page: Page) => page.locator('[aria-busy=false] > .graph[aria-busy=false]').waitFor();

export async function search(page: Page, text: string) {
  await button(page, /^Search/).click();
  await page.getByRole('combobox', { name: 'Search or command' }).fill(text);
}

/** Selects a resource in the list, and waits for its values. */
export async function inspect(page: Page, address: string) {
  await goTo(page, 'Resources');
  await options(page, 'Resources').getByTitle(address, { exact: true }).click();
  await details(page).getByRole('heading', { name: address }).waitFor();
}

/** No serious or critical violation, in either theme. Only colours differ between the two. */
export async function expectAccessible(page: Page) {
  const violations = async (colorScheme: 'light' | 'dark', axe: AxeBuilder) => {
    await page.emulateMedia({ colorScheme });
    return (await axe.setLegacyMode().analyze()).violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${colorScheme} ${id}: ${html} ${failureSummary}`),
      );
  };
  expect([
    ...(await violations('dark', new AxeBuilder({ page }).withRules('color-contrast'))),
    ...(await violations('light', new AxeBuilder({ page }))),
  ]).toEqual([]);
}
