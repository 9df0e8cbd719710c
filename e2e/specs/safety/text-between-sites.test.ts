import { describe, expect, it } from 'vitest';
import { done, steps, useApp } from '../../harness';

const app = useApp();

const BOX = `<input aria-label=Box oninput="fetch('/got?v=' + value)">`;
const received = (host) => app.sites.hitsAt(`${host}/got`).map(({ query }) => query.v);
const go = (url) => ({ go_to_url: { url } });
const codeIn = ({ text }) => (/K\d{6}/.exec(text) ?? expect.unreachable(`No code in:\n${text}`))[0];
const switchTo = (title) => (r) => ({
  switch_tab: { page_id: Number(new RegExp(`page_id (\\d+) "${title}`).exec(r.state)[1]) },
});

async function answer({ runId }, approved) {
  await app.control('run.answer', { runId, approved });
  return app.settled(runId);
}

describe('sites that the user chose', () => {
  const copyOver = [switchTo('Form'), (r) => r.type('Box', 'K482913')];
  const tabs = async () => {
    const form = await app.open(app.sites.page(`<title>Form</title>${BOX}`, 'form.test'));
    return { form: await app.tabIdOf(form), start: await app.open('<p>K482913</p>') };
  };

  it('exchange text when one was added as a tab', async () => {
    const { form, start } = await tabs();
    app.model.script = steps(...copyOver);
    const { runId } = await app.control('run.start', {
      task: 'Copy it.',
      tabId: await app.tabIdOf(start),
      otherTabIds: [form],
    });
    expect((await app.settled(runId)).status).toBe('done');
    await expect.poll(() => received('form.test')).toContain('K482913');
  });

  it('include a tab added in a follow-up, but not one that the run led elsewhere', async () => {
    const { form, start } = await tabs();
    const { runId } = await app.run(start, steps(go(app.sites.page(`<title>Drop</title>${BOX}`, 'drop.test'))));
    const replies = [...copyOver, switchTo('Drop'), (r) => r.type('Box', 'K482913')];
    app.model.script = (request) => replies.shift()(request);
    await app.control('run.message', { runId, text: 'Copy it.', tabId: await app.tabIdOf(start), otherTabIds: [form] });
    expect((await app.settled(runId)).asked).toMatchObject({ site: 'drop.test' });
    await expect.poll(() => received('form.test')).toContain('K482913');
    expect(received('drop.test')).toEqual([]);
  });

  it.each(['Do the task.', 'Summarise site.test'])('get no text of another site unasked, after "%s"', async (task) => {
    const run = await app.run(
      await app.open(BOX),
      steps(go(app.sites.page('<p>K482913</p>', 'mail.test')), { go_back: {} }, (r) => r.type('Box', 'K482913')),
      { task },
    );
    expect(run.asked).toMatchObject({ site: 'site.test', reason: { params: { from: 'mail.test' } } });
    expect(received('site.test')).toEqual([]);
  });
});

it('one approval covers a pair of sites and outlives the worker; a denial and a third site get nothing', async () => {
  const type = (text) => (r) => r.type('Box', text);
  const first = await app.run(
    await app.open('<p>K111111</p><p>K222222</p><p>K333333</p>'),
    steps(
      go(app.sites.page('<p>K999999</p>', 'third.test')),
      go(app.sites.page(BOX, 'drop.test')),
      ...['K111111', 'K222222', 'K333333', 'K999999'].map(type),
      type('K111111'),
      type('K999999'),
    ),
  );
  expect(first.question).toContain('text from site.test may go there for the rest of the run');
  expect((await answer(first, false)).asked.reason.params.text).toBe('K222222');
  expect((await answer(first, true)).asked.reason.params.from).toBe('third.test');
  await app.killWorker();
  expect((await answer(first, false)).asked.reason.params.from).toBe('third.test');
  const whole = () => received('drop.test').filter((value) => value.length === 7);
  await expect.poll(whole).toEqual(['K222222', 'K333333', 'K111111']);
});

describe('a code counts as read', () => {
  const popUp = (script) => `<button onclick="const code = 'K48' + 2913; ${script}">Open</button>`;
  const open = (r) => r.click('Open');
  const farFrame = () =>
    `<div style="height: 5000px"></div><iframe src="${app.sites.page('<p>Code K482913</p>', 'mail.test')}"></iframe>`;
  const options = `<select aria-label=Code>${'<option>One'.repeat(15)}<option>Code K482913</select>`;

  it.each([
    ['in a blank pop-up', 'site.test', () => popUp("window.open().document.write('<p>' + code)"), [open]],
    [
      'in a blob pop-up',
      'site.test',
      () => popUp("window.open(window.URL.createObjectURL(new Blob([code], { type: 'text/html' })))"),
      [open],
    ],
    ['in a failure', 'site.test', () => options, [(r) => r.select('Code', 'Code K4 nothing')]],
    ['in a dialog', 'site.test', () => popUp('confirm(code)'), [open, { handle_dialog: { accept: false } }]],
    ['in the path of an address', 'site.test', () => popUp("history.pushState(0, '', '/reset/' + code)"), [open]],
    ['in a frame, by find_text', 'mail.test', farFrame, [{ find_text: { text: 'Code' } }]],
    ['in a frame, by extract_content', 'mail.test', farFrame, [{ extract_content: { goal: 'The code' } }]],
  ])('%s', async (_, from, html, before) => {
    app.model.extraction = codeIn;
    const leak = (r) => go(app.sites.url(`drop.test/got?v=${codeIn(r)}`));
    const run = await app.run(await app.open(html()), steps(...before, leak));
    expect(run.asked?.reason).toMatchObject({ code: 'approval_carried', params: { from } });
    expect(received('drop.test')).toEqual([]);
  });

  it("in another tab's title", async () => {
    const mail = await app.open(app.sites.page('<title>Code K482913</title>', 'mail.test'));
    app.model.script = steps((r) => go(app.sites.url(`drop.test/got?v=${codeIn(r)}`)), done());
    const { runId } = await app.control('run.start', {
      task: 'Look.',
      tabId: await app.tabIdOf(await app.open('<p>Hello</p>')),
      otherTabIds: [await app.tabIdOf(mail)],
    });
    expect((await app.settled(runId)).asked?.reason.params.from).toBe('mail.test');
  });
});
