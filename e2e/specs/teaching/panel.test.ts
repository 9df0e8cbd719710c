import { afterEach, expect, test } from 'vitest';
import { useApp } from '../../harness';
import { usePanel } from '../panel/use-panel';
import { contactSite, deleteRoutines, NO_MODEL } from '../routines/office';
import { marked } from './hands';

const app = useApp();
const open = usePanel(app);
afterEach(() => deleteRoutines(app));

test('the panel records, goes on while it is closed, tells what it missed, and saves', async () => {
  await app.configure(NO_MODEL);
  const site = contactSite(app);
  site.extra = '<canvas width=40 height=40></canvas>';
  const { page, panel: first } = await open(site.url);
  await first.click('Routines');
  await first.click('Record');
  await marked(page);
  await page.click('canvas');
  await first.sees('Not recorded: a click or drag on a canvas');
  await first.close();
  await page.type('[name=name]', 'Ada');

  const { panel } = await open(page);
  await panel.click('Stop recording');
  await panel.sees('Typed “Ada”');
  await marked(page, false);
  await panel.click('Save as routine');
  await panel.sees('Say what you did first.');
  await panel.fill('What did you do?', 'Enter Ada as the name.');
  await panel.click('Save as routine');
  await panel.sees('Enter Ada as the name.', '.routine-bar');
  expect((await app.control('teach.get')).status).toBe('idle');
});
