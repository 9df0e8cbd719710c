import type { App } from '../../harness/app';
import { steps } from '../../harness/model';
import type { Panel } from '../../harness/panel';
import { type contactSite, fillIn, TASK } from './office';

/** Goes through every screen of the Routines view, in whatever language the panel speaks, and calls `visit` on each. */
export async function tour(
  app: App,
  site: ReturnType<typeof contactSite>,
  panel: Panel,
  visit: (screen: string) => Promise<void>,
) {
  const t = (key: string) => panel.page.evaluate((key) => chrome.i18n.getMessage(key), key);
  const filled = async (key: string, value: string) => (await t(key)).replace(/\{\w+\}/, value);
  const click = async (key: string) => panel.click(await t(key));
  const unfold = async (key: string) => panel.unfold(await t(key));
  const at = async (screen: string, key: string) => {
    await panel.sees((await t(key)).split('{')[0]);
    await visit(screen);
  };

  await click('routine_view');
  await at('empty', 'routine_none');
  await click('panel_view_chat');
  app.model.script = steps(fillIn);
  await panel.fill(await t('panel_task'), TASK);
  await panel.page.keyboard.press('Enter');
  await click('panel_approve');
  await click('routine_save_as');
  await panel.fill(await t('routine_name'), 'Write to a customer');
  await visit('save');
  await click('routine_save');
  await at('routine', 'routine_starts_at');

  await panel.click(await filled('routine_edit_step', '3'));
  await panel.click(await filled('routine_remove_step', '3'));
  await panel.page.waitForFunction(() => document.querySelectorAll('.routine-steps li').length === 3);
  for (const key of ['routine_steps', 'routine_risky', 'routine_edit']) await unfold(key);
  await panel.fill(await filled('routine_variable_for', 'Ada Lovelace'), 'customer');
  await panel.page.keyboard.press('Enter');
  await panel.sees('{customer}');
  await visit('edit');
  for (const key of ['routine_risky', 'routine_edit', 'routine_table']) await unfold(key);

  site.check = ({ email }) => (email.endsWith('@') ? 'That address is not valid.' : undefined);
  await panel.fill(await t('routine_table_paste'), 'customer,email\nLee, Ann,ann@example.com');
  await panel.page.waitForSelector('.banner.error');
  await panel.chooseFile(
    await t('routine_table_choose'),
    'march.csv',
    'March\n\nCustomer;EMAIL\n张三;zhang@example.com\nBea;bea@\n=Col;col@example.com\n',
  );
  await (await panel.page.waitForSelector('.table-preview')).evaluate((preview) =>
    preview.scrollIntoView({ block: 'center' }),
  );
  await visit('preview');
  await panel.click(await filled('routine_table_start', '3'));
  await at('first row', 'panel_approval_title');
  await click('panel_approve');
  await at('review', 'routine_table_review');
  await click('routine_table_allow_rest');
  await panel.sees(await t('routine_table_finished'));
  await unfold('routine_table_rows');
  await panel.sees('not valid');
  await visit('finished');
  const results = await panel.download(() => click('routine_table_results'));

  await unfold('routine_schedule');
  await (await panel.find(await t('routine_repeat'), 'combobox')).select('week');
  await panel.fill(await t('routine_time'), '5:30 pm');
  await panel.page.keyboard.press('Enter');
  await panel.page.waitForFunction(() =>
    [...document.querySelectorAll('input')].some(({ value }) => value === '17:30'),
  );
  await visit('schedule');
  const [routine] = await app.control('routine.list');

  await click('panel_more');
  const exported = await panel.download(() => click('panel_export'));
  await click('routine_back');
  await click('routine_add_task');
  await panel.chooseFile(await t('routine_import'), 'cut.json', exported.content.slice(0, 50));
  await at('list', 'routine_import_not_json');
  await panel.chooseFile(await t('routine_import'), exported.name, exported.content);
  await at('import', 'routine_review_text');
  await click('routine_review_accept');
  await panel.sees(await t('routine_run'));
  return { results: results.content, routine };
}
