import { afterEach, expect, test } from 'vitest';
import { steps, useApp } from '../../harness';
import { deleteRoutines, save } from './office';

const app = useApp();
afterEach(() => deleteRoutines(app));

test('an option is chosen only by its full name, or by that without an addition', async () => {
  const url = app.sites.page(`<script>chosen = []</script>
    <label>Country <select onchange="chosen.push(value)"><option>-<option>Norway (+47)<option>Guinea (+224)<option>Equatorial Guinea (+240)</select></label>
    <div role=combobox tabindex=0 aria-label=Plan aria-expanded=false aria-controls=plans
      onclick="ariaExpanded = !(plans.hidden = !plans.hidden)">None</div>
    <div id=plans role=listbox hidden onclick="const box = previousElementSibling; chosen.push(box.textContent = event.target.textContent); box.click()">
      <div role=option>Team</div><div role=option>Pro Plus</div></div>`);
  const page = await app.open(url);
  const script = steps(
    (r) => r.select('Country', 'Norway'),
    (r) => r.select('Plan', 'Team'),
  );
  const { routineId } = await save(app, page, script, 'Choose Norway and Team');
  await page.reload();
  const variables = { country: 'Guinea', plan: 'Pro' };
  const { runId } = await app.control('routine.run', { routineId, tabId: await app.tabIdOf(page), variables });
  const codes = async () => (await app.control('run.get', { runId })).steps.map(({ actions }) => actions[0]?.code);
  await expect.poll(codes, { timeout: 30_000 }).toContain('no_option');
  // It would try again for some seconds, in case the list is still loading.
  await app.control('run.stop', { runId });
  expect(await page.evaluate('chosen')).toEqual(['Guinea (+224)']);
});
