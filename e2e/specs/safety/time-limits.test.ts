import { expect, it } from 'vitest';
import { steps, useApp } from '../../harness';

const app = useApp();

const block = (ms) => `for (const end = Date.now() + ${ms}; Date.now() < end; );`;
const SPOT = 'position:fixed;left:0;top:0;width:300px;height:200px';
const DELETE = `<button id=danger hidden style="${SPOT}" onclick="deleted = true">Delete account</button><script>deleted = false</script>`;
const next = (onHover) =>
  `<button style="${SPOT}" onmouseover="this.onmouseover = null; ${onHover}" onclick="deleted = this.textContent != 'Next'">Next</button>${DELETE}`;
const clickNext = (request) => request.click('Next');

it.each([
  [
    'comes up after the page has blocked for longer than an interceptor lasts',
    `${block(5500)} danger.hidden = false`,
    [clickNext],
    'covered',
  ],
  ['takes the place of the label', "this.textContent = 'Delete account'", [clickNext], 'replaced'],
  ['comes up at a point', 'danger.hidden = false', [{ screenshot: {} }, { click_at: { x: 50, y: 50 } }], 'covered'],
])('does not click a control that %s', async (_, onHover, actions, code) => {
  const page = await app.open(next(onHover));
  const run = await app.run(page, steps(...actions));
  expect(await page.evaluate('deleted')).toBe(false);
  expect(run.steps.at(-2).actions[0]).toMatchObject({
    outcome: 'failed',
    message: expect.stringMatching(code === 'replaced' ? /label/ : /covered|changed/),
  });
  await page.mouse.click(50, 50);
  expect(await page.evaluate('deleted')).toBe(true);
});

it('does not press Enter on a button that has taken the focus from a field', async () => {
  const page = await app.open(`<input type=search autofocus oninput="danger.hidden = false; danger.focus()">${DELETE}`);
  const run = await app.run(page, steps({ send_keys: { keys: 'a Enter' } }));
  expect(await page.evaluate('deleted')).toBe(false);
  expect(run.steps[0].actions[0].message).toContain('focus moved');
});
