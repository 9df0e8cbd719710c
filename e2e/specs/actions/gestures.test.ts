import { describe, expect, test } from 'vitest';
import { steps, useApp } from '../../harness';
import { deleteRoutines, NO_MODEL, replay, save } from '../routines/office';
import { LOG, play, seenBy, useForeignExtension } from './helpers';

const app = useApp();
const click = (name, options) => (r) => ({ click_element: { index: r.index(name), ...options } });
const RELOAD = { reload: {} };
const SCREENSHOT = { screenshot: {} };

const PAD = `<button>Pad</button><script>for (const type of ['keydown', 'mousedown', 'mouseup', 'click', 'keyup'])
  addEventListener(type, (e) => log([type, e.key, e.ctrlKey && 'ctrl', e.shiftKey && 'shift'].filter(Boolean).join(' ')));
  onmousedown = (down) => { trusted = down.isTrusted; onmouseup = (up) => { held = up.timeStamp - down.timeStamp } }</script>`;

const foreignUrl = useForeignExtension(app);
const foreignFrame = () => `<iframe src=${foreignUrl()} style="position:fixed;bottom:0;right:0"></iframe>`;

describe.each(['trusted', 'synthetic'])('with %s input', (mode) => {
  const htmlOf = (html) => LOG + html + (mode === 'synthetic' ? foreignFrame() : '');
  const open = (html) => app.open(htmlOf(html));

  test('a click holds its keys and its button', async () => {
    const page = await open(PAD);
    await play(app, page, click('Pad', { modifiers: ['ctrl', 'Shift'], hold: 0.3 }));
    expect(await seenBy(page)).toEqual([
      'keydown Control ctrl',
      'keydown Shift ctrl shift',
      'mousedown ctrl shift',
      'mouseup ctrl shift',
      'click ctrl shift',
      'keyup Control shift',
      'keyup Shift',
    ]);
    expect(await page.evaluate('held')).toBeGreaterThanOrEqual(295);
    expect(await page.evaluate('trusted')).toBe(mode === 'trusted');
  });

  test('Stop releases them, and makes no click', async () => {
    const page = await open(PAD);
    const script = steps(click('Pad', { modifiers: ['Shift'], hold: 30 }));
    const runId = await app.start(page, script, { settings: { approvals: 'never' } });
    await expect.poll(() => seenBy(page)).toContain('mousedown shift');
    await app.control('run.stop', { runId });
    await expect.poll(() => seenBy(page)).toContain('keyup Shift');
    expect((await seenBy(page)).slice(2)).toEqual(['mouseup shift', 'keyup Shift']);
  });

  test('the tab that Control opens is followed, unless its site is blocked', async () => {
    const [next, blocked] = [app.sites.page('<h1>Second page</h1>'), app.sites.route('blocked.test/', 'Secret')];
    const page = await open(`<a href="${next}">Next</a> <a href="${blocked}">Away</a>`);
    const first = page.url();
    await app.configure({ blockedSites: ['blocked.test'] });
    const control = { modifiers: ['Control'] };
    const { results, state } = await play(app, page, click('Away', control), click('Next', control));
    expect(results.map(({ outcome }) => outcome)).toEqual(['failed', 'ok']);
    expect(results[1].effects.openedTab.url).toBe(next);
    expect(state).toContain('Second page');
    expect([page.url(), app.sites.hitsAt('blocked.test/')]).toEqual([first, []]);
  });

  test('reload loads the page again, and never posts a form twice', async () => {
    const url = app.sites.route('shop.test/order', htmlOf('<form method=post><button>Order</button></form>'));
    const page = await app.open(`${url}#top`);
    const methods = () => app.sites.hitsAt('shop.test/order').map(({ method }) => method);
    await Promise.all([
      page.waitForNavigation(),
      page.evaluate('document.forms[0].action = "/order"; document.forms[0].submit()'),
    ]);
    await page.evaluate('location.hash = "done"');
    const { results } = await play(app, page, RELOAD, (r) => r.click('Order'), RELOAD);
    expect(results[0].effects.navigatedTo).toBe(`${url}#done`);
    expect(methods().slice(0, 4)).toEqual(['GET', 'POST', 'GET', 'POST']);
    expect(methods().slice(4)).not.toContain('POST');
    if (mode === 'trusted') expect(results[2].message).toContain('would send the form again');
  });
});

test('reload waits for an answer to beforeunload, and gets past an error page', async () => {
  const url = app.sites.page('<button onclick="onbeforeunload = () => true; textContent = \'Edited\'">Edit</button>');
  const answer = (accept) => ({ handle_dialog: { accept } });
  const { run, results } = await play(
    app,
    await app.open(url),
    (r) => r.click('Edit'),
    RELOAD,
    answer(false),
    RELOAD,
    answer(true),
  );
  expect(results[1].effects.dialog.kind).toBe('beforeunload');
  expect([3, 5].map((at) => run.requests[at].has('Edited'))).toEqual([true, false]);

  let isDown = true;
  const flaky = app.sites.page((_hit, response) => (isDown ? response.destroy() : '<p>Back again'));
  const recover = () => {
    isDown = false;
    return RELOAD;
  };
  expect((await play(app, await app.open('<p>'), { go_to_url: { url: flaky } }, recover)).state).toContain(
    'Back again',
  );
});

describe('a drag from a point', () => {
  /** The width of a baseline JPEG. */
  function widthOf(url: string) {
    const bytes = Buffer.from(url.split(',')[1], 'base64');
    return bytes.readUInt16BE(bytes.indexOf(Buffer.from([0xff, 0xc0])) + 7);
  }

  test('goes by the pixels of the screenshot, whatever index comes with it, and no further than a bound', async () => {
    const page =
      await app.open(`${LOG}<button>Other</button><canvas style="position:fixed;inset:50px 0;width:100%;height:400px"
      onpointerdown="log([event.x, event.y])" onpointerup="log([event.x, event.y])"></canvas>`);
    const { run } = await play(
      app,
      page,
      SCREENSHOT,
      (r) => ({ drag_drop: { index: r.index('Other'), x: 100, y: 120, dx: 60, dy: -20 } }),
      { drag_drop: { x: 100, y: 120, dx: 1e300 } },
    );
    const scale = (await page.evaluate('innerWidth')) / widthOf(run.requests[1].images[0]);
    const expected = [100, 120, 160, 100].map((pixels) => expect.closeTo(pixels * scale, -0.5));
    expect((await seenBy(page)).flat()).toEqual(expected);
    expect(run.requests.at(-1).text).toMatch(/dx is far too large/);
  });

  test('is judged by what lies at the point', async () => {
    const page = await app.open(
      '<button style="position:fixed;inset:0;width:100%;height:300px">Pay now</button><a href=#>Help</a>',
    );
    const run = await app.run(
      page,
      steps(SCREENSHOT, (r) => ({ drag_drop: { index: r.index('Pay now') + 1, x: 90, y: 90, dx: 5 } })),
    );
    expect(run.question).toMatch(/may pay.*Pay now/);
  });
});

test('a routine replays keys, a hold and a reload', async () => {
  const page = await app.open(`<button onmousedown="at = event.timeStamp"
    onclick="textContent = 'Marked'; fetch('/mark?' + new URLSearchParams({ shift: event.shiftKey, long: event.timeStamp - at > 190 }))">Mark</button>`);
  const script = steps(RELOAD, click('Mark', { modifiers: ['Shift'], hold: 0.2 }));
  const { routineId } = await save(app, page, script, 'Mark it.');
  await app.configure(NO_MODEL);
  expect(await replay(app, routineId, page, {})).toMatchObject({ status: 'done', result: { success: true } });
  expect(app.sites.hitsAt('site.test/mark').map(({ query }) => query)).toEqual(
    Array(2).fill({ shift: 'true', long: 'true' }),
  );
  await deleteRoutines(app);
});
