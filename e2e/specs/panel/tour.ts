import type { Page } from 'puppeteer';
import type { App } from '../../harness/app';
import { latch } from '../../harness/latch';
import { done, sendJson, steps } from '../../harness/model';
import type { Panel } from '../../harness/panel';
import { planned, streamThinking } from '../../harness/replies';

export const SHOP = `<title>Lamps · Nordlys Shop</title><h1>Lamps</h1>
  <form method="post" action="/order">
    <label>Name <input name="name"></label> <label>Street <input name="street" value="12 Elm Road"></label>
    <button>Place order</button>
  </form>`;

const ANSWER = `I ordered the **Arc desk lamp**, the cheapest of three:

| Lamp | Price | In stock |
| --- | ---: | --- |
| Arc 台灯 | €39.00 | Yes |
| Globe floor lamp | €89.00 | No |

- Order \`A-1042\`, see [your orders](https://shop.test/orders)
- Arrives on Friday`;

/** Goes through every screen of the panel, in whatever language it speaks, and calls `visit` on each. */
export async function tour(app: App, page: Page, panel: Panel, visit: (screen: string) => Promise<void>) {
  const t = (key: string) => panel.page.evaluate((key) => chrome.i18n.getMessage(key), key);
  const click = async (key: string) => panel.click(await t(key));
  const at = async (screen: string, key: string) => {
    await panel.sees((await t(key)).split('{')[0]);
    await visit(screen);
  };
  const send = async (text: string) => {
    await panel.fill(await t('panel_task'), text);
    await panel.page.keyboard.press('Enter');
  };
  const dismiss = () => panel.page.keyboard.press('Escape');

  await click('panel_view_history');
  await at('empty history', 'panel_no_history');
  await click('panel_view_chat');
  await app.configure({ baseUrl: '', model: '', apiKey: '' });
  await at('first run', 'panel_guide_choose');
  await app.configure({
    baseUrl: app.model.url,
    model: 'scripted',
    apiKey: 'test-key',
    prices: { input: 2, output: 8 },
  });
  await at('ready', 'panel_ready');

  await app.open('<title>Delivery addresses</title>', { background: true });
  await panel.chooseFile(await t('panel_attach'), 'shopping list.txt', 'lamp');
  await click('panel_add_tabs');
  await panel.sees('Delivery addresses');
  await panel.page.click('.menu input');
  await visit('tab picker');
  await dismiss();

  const thought = latch();
  app.sites.route('site.test/order', '<title>Order A-1042 · Nordlys Shop</title>Thank you');
  let streamed = false;
  app.model.script = steps(
    (request) =>
      planned('Fill in the delivery form', request.type('Name', 'Kari Nordmann'), { click_element: { index: 999 } }),
    () => {
      if (streamed) return planned('Ask which colour is wanted', { ask_user: { question: 'Black or white?' } });
      streamed = true;
      return (response) => {
        streamThinking(
          response,
          'The form is filled in. There are two colours, and the task names neither.',
          'Ask which',
        );
        void thought.opened.then(() => response.destroy());
      };
    },
    (request) => planned('Place the order', request.click('Place order')),
    planned('Report the order', { save_file: { name: 'lamps.csv', content: 'lamp,price\nArc,39' } }, done(ANSWER)),
  );
  await send('Order the cheapest desk lamp that is in stock');
  await panel.sees('two colours');
  await panel.fill(await t('panel_task'), 'Deliver to the office');
  await visit('running');
  await panel.fill(await t('panel_task'), '');
  await click('panel_pause');
  await at('paused', 'status_paused_hint');
  thought.open();
  await click('panel_continue');
  await at('question', 'panel_ask_title');
  await send('Black');
  await at('approval', 'panel_approval_title');
  await click('panel_approve');
  await at('answer', 'panel_download_csv');
  await panel.unfold('Fill in the delivery form');
  await visit('step details');
  await panel.unfold(await t('panel_inspect'));
  await panel.unfold(await t('panel_prompt'));
  await visit('inspector');
  await click('panel_more');
  await at('run menu', 'panel_export_json');
  await click('panel_export_har');
  await at('dialog', 'panel_har_warning');
  await dismiss();

  await click('panel_new_task');
  app.model.script = () => (response) => response.writeHead(429, { 'retry-after': '30' }).end('Too many requests');
  await send('Find my last invoice and tell me when it is due');
  await panel.page.waitForSelector('[role=timer]');
  await visit('retry');
  await click('panel_stop');
  await panel.sees(await t('status_stopped'));
  app.model.script = () => done('I could not find any invoices in this account.', false);
  await send('Look again');
  await at('not completed', 'status_incomplete');

  await click('panel_new_task');
  app.model.script = () => (response) => sendJson(response, 401, { error: { message: 'Incorrect API key' } });
  await send('比较三款台灯的价格');
  await at('failed', 'panel_open_settings');
  await panel.fill(await t('panel_task'), '');

  await app.start(page, () => ({ wait: { seconds: 0 } }), { task: 'Watch the price', settings: { tokenCap: 1 } });
  await at('token cap', 'panel_cap_title');
  await click('panel_new_task');
  await at('another run waits', 'panel_ready');
  await click('panel_view_history');
  await at('history', 'panel_today');

  await app.configure({
    secrets: [{ name: 'shop_password', value: 'correct horse', sites: ['shop.test'] }],
    siteInstructions: [{ site: 'shop.test', text: 'Always choose the cheapest delivery.' }],
    savedEndpoints: [{ name: 'qwen3', model: 'qwen3', baseUrl: app.sites.url('llm.test/v1') }],
  });
  await click('panel_view_settings');
  await click('settings_test');
  await panel.page.waitForSelector('.banner');
  await visit('endpoint');
  await panel.unfold(await t('settings_advanced'));
  await panel.page.$eval('fieldset', (prices) => prices.scrollIntoView());
  await visit('advanced');
  const sections = async (...keys: string[]) => {
    for (const key of keys) await panel.unfold(await t(key));
  };
  await sections('settings_endpoint', 'settings_safety', 'settings_secrets');
  await panel.fill(await t('settings_blocked'), 'bank..com');
  await click('settings_add_secret');
  await visit('safety');
  await sections('settings_safety', 'settings_secrets', 'settings_instructions', 'settings_browsing');
  await visit('instructions');
  await sections('settings_instructions', 'settings_browsing', 'settings_limits', 'settings_data');
  await panel.page.$eval('.settings > .hint', (end) => end.scrollIntoView());
  await visit('data');
}
