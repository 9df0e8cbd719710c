import { afterEach, expect, test } from 'vitest';
import { done, steps, useApp } from '../../harness';
import { usePanel } from '../panel/use-panel';
import { ledgerSite } from './ledger';
import { contactRoutine, contactSite, deleteRoutines, fillIn, NO_MODEL, saveProgram } from './office';

const app = useApp();
const open = usePanel(app);
afterEach(() => deleteRoutines(app));

test('a literal recording says so, and sends what the user has made of it', async () => {
  const site = contactSite(app);
  const { panel } = await open(site.url);
  await app.configure({ approvals: 'never' });
  await panel.run('Write to Ada Lovelace about Billing.', steps(fillIn, done()));
  // The model answers once the panel has shown that it waits.
  const waits = panel.sees('The model is writing the routine');
  app.model.extraction = () => waits.then(() => 'No.');
  await panel.click('Save as routine');
  await (await panel.find('Save')).click({ count: 2 });
  await waits;
  await panel.sees('This is a literal recording');
  await panel.sees('Your choice is needed at step 2.');
  await app.configure(NO_MODEL);

  await panel.click('Make it an input');
  await panel.fill('Value', 'ada');
  await panel.fill('Name of the input', 'user');
  await panel.click('Save');
  await panel.sees('Type “{user}@example.com”');
  expect(await panel.page.evaluate(() => document.activeElement.closest('li')?.textContent)).toContain('{user}');
  await panel.fill('user', 'bea');
  await panel.unfold('Edit');
  await panel.fill('Input for “ada”', 'mailbox');
  await panel.page.keyboard.press('Enter');
  await panel.sees('{mailbox}@');
  await panel.click('Make “name” always “Ada Lovelace”');
  await panel.sees('Type “Ada Lovelace”');
  await panel.click('Edit step 3');
  await (await panel.find('Remove step 3')).click({ count: 2 });
  await panel.page.waitForFunction(() => document.querySelectorAll('.routine-step').length === 3);
  await panel.click('Chat');
  await panel.click('Routines');
  await panel.click('Run routine');
  await panel.sees('ran to its end');
  expect(site.sent.slice(1)).toEqual([{ name: 'Ada Lovelace', email: 'bea@example.com', topic: 'Delivery' }]);
  expect(await app.control('routine.list')).toHaveLength(1);
});

test("a loop's condition and text are changed, and a dry run shows what that would write", async () => {
  const site = ledgerSite(app);
  site.accounts.splice(3);
  const page = await app.open(site.url);
  const script = steps(
    (r) => r.click('Ändern', 0),
    (r) => [r.type('Notizen', 'Mahnen'), r.click('Sichern')],
  );
  await saveProgram(app, page, script, 'Notiz Mahnen für alle Konten mit einem Limit unter 200', {
    inputs: [],
    steps: [
      {
        each: [
          { name: 'person', example: 'Dev Lee' },
          { name: 'limit', type: 'number', example: '100' },
        ],
        where: '{limit} < 200',
        do: [{ act: 1, by: ['person'] }, { act: 2 }, { act: 3, success: 'Gespeichert.' }],
      },
    ],
  });
  const { panel } = await open(page);
  await panel.click('Routines');
  await (await panel.page.waitForSelector('.row button')).click();
  await panel.sees('the page shows “Gespeichert.”');
  const change = async (step: number, what: string, text: string) => {
    await panel.click(`Edit step ${step}`);
    await panel.click(what);
    await panel.fill(what, text);
    await panel.click('Save');
  };
  await change(1, 'Change the condition', '{limit} >');
  await panel.sees('syntax error');
  await panel.fill('Change the condition', '{limit} > 1000');
  await panel.click('Save');
  await panel.sees('where {limit} > 1000', '.routine-step');
  await change(3, 'Change the text', '{person} anrufen');
  await panel.sees('Type “{person} anrufen”');
  await panel.click('Dry run');
  await panel.sees('Gus Ray anrufen', 'table');
  expect(site.saves).toBe(1);
  await panel.click('Routines');
  await panel.click('Run routine');
  await panel.sees('ran to its end');
  expect(site.accounts.map(({ notes }) => notes)).toEqual(['Mahnen', 'Gus Ray anrufen', '']);
});

test('a running table keeps its columns when another input goes, and pauses when one of its own does', async () => {
  const { site, page, routineId } = await contactRoutine(app);
  const edits = [{ makeConstant: 'name' }, { makeConstant: 'email' }];
  site.check = async () => void (await app.control('routine.update', { routineId, ...edits.shift() }));
  const rows = ['a', 'b', 'c'].map((user) => ({ email: `${user}@example.com` }));
  const { tableId } = await app.control('table.start', { routineId, tabId: await app.tabIdOf(page), rows });
  await expect
    .poll(async () => (await app.control('table.get', { tableId })).reason?.code, { timeout: 30_000 })
    .toBe('routine_error_input_gone');
  expect(site.sent.map(({ name, email }) => `${name} ${email}`)).toEqual([
    'Ada Lovelace a@example.com',
    'Ada Lovelace b@example.com',
  ]);
});
