import { expect, test } from 'vitest';
import { addExampleRoutine, EXAMPLE_NAME } from '../../../scripts/practice-site/example-routine';
import { startPracticeSite } from '../../../scripts/practice-site/server';
import { useApp } from '../../harness';
import { startAudit } from '../panel/audit';
import { usePanel } from '../panel/use-panel';
import { contactSite, NO_MODEL } from './office';
import { tour } from './tour';

const app = useApp();
const open = usePanel(app);

test('a run is saved, edited, run over a table, scheduled, exported and imported in the panel', {
  timeout: 180_000,
}, async () => {
  const site = contactSite(app);
  const { panel } = await open(site.url);
  const { faults, check } = await startAudit(panel.page);
  const { results, routine } = await tour(app, site, panel, check);
  expect(faults).toEqual([]);
  expect(site.sent.slice(1)).toEqual([
    { name: '张三', email: 'zhang@example.com', topic: 'Delivery' },
    { name: '=Col', email: 'col@example.com', topic: 'Delivery' },
  ]);
  expect(results).toMatch(/1,张三,zhang@example.com,Done.*\r\n2,Bea,bea@,Failed,.*not valid.*\r\n3,"'=Col"/);
  expect(routine.schedule).toMatchObject({ every: 'week', time: '17:30' });
});

test("the practice site's example routine runs from the panel before a model is chosen", async () => {
  const practice = await startPracticeSite();
  try {
    await app.configure(NO_MODEL);
    for (const _again of [1, 2]) await addExampleRoutine(app.control, practice.url);
    expect((await app.control('routine.list')).filter(({ name }) => name === EXAMPLE_NAME)).toHaveLength(1);
    const { panel } = await open(practice.url);
    await panel.click('Routines');
    await panel.sees(EXAMPLE_NAME);
    await panel.page.click('.row button');
    await panel.fill('name', 'Kari');
    await panel.click('Run routine');
    await panel.click('Approve');
    await panel.sees('ran to its end');
    expect(practice.messages).toMatchObject([{ name: 'Kari', topic: 'Delivery', text: 'When does order 1047 ship?' }]);
  } finally {
    await practice.close();
  }
});
