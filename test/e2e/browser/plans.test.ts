import { expect, test } from 'vitest';
import { openExplorer } from '../../support/browser.ts';
import { copyOfPlan } from '../../support/failing-plans.ts';
import { details, drawn, expectAccessible, expectCount, expectText, headline } from '../../support/page.ts';

test('a cycle is drawn as a ring, with the hop to cut and its edit', async () => {
  const { page } = await openExplorer([copyOfPlan('choir-rehearsal-order')]);
  await drawn(page);
  await expectText(headline(page)).toContain('wait for each other');
  const links = page.locator('[data-look=missed][data-from]');
  await expectCount(links).toBe(3);
  const ends = (side: string) =>
    links.evaluateAll((all, name) => all.map((link) => link.getAttribute(name).split('.', 2).join('.')).sort(), side);
  expect(await ends('data-from')).toEqual(await ends('data-to'));
  await expectText(details(page)).toMatch(/depends_on\s+cut the loop here/);
  await expectText(page.getByRole('group', { name: 'The edit' })).toContain('depends_on = [terraform_data.hall]');
  await expectAccessible(page);
});
