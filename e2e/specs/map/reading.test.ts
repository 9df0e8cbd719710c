import { expect, test } from 'vitest';
import { steps, useApp } from '../../harness';
import { linesOf } from './pages';

const app = useApp();
const settings = { approvals: 'never' };

test('a document that a script has emptied, and then written anew, is read and acted on', async () => {
  const page = await app.open('<button onclick="document.open()">Clear</button>');
  const write = async () => {
    await page.evaluate(() => {
      document.write(
        `<p>New</p><div id=go>Go</div><script>go.addEventListener('click', () => document.title = 'went')</script>`,
      );
      document.close();
    });
    return { find_text: { text: 'New' } };
  };
  const script = steps(
    (r) => r.click('Clear'),
    write,
    (r) => r.click('Go'),
  );
  const { requests } = await app.run(page, script, { settings });
  expect(requests[1].state).toContain('~ Nothing is shown here.');
  expect(await page.title()).toBe('went');
});

test('no result quotes unseen words of a message, a name or a recycled row', async () => {
  const unseen = '<i style="opacity:0">planted</i>';
  const page =
    await app.open(`<button onclick="for (const box of document.querySelectorAll('[role=status]')) box.append('planted here')">Save ${unseen}</button>
    <p role=status style="opacity:0"></p><p role=status style="position:fixed;left:200vw"></p>
    <div style="height:20px;overflow:hidden"><p role=status style="margin-top:40px"></p></div>
    <ul><li><span id=who>Ada</span> ${unseen}<button>Open</button><li>Bo <button>Open</button></ul>`);
  const recycle = async (r) => {
    await page.evaluate(`who.textContent = 'Cy'`);
    return r.click('Open');
  };
  const { requests } = await app.run(
    page,
    steps((r) => r.click('Save'), recycle),
    { settings },
  );
  expect(requests.at(-1).history).toMatch(/on "Save".*stands for something else \("Open Cy/s);
  for (const { raw } of requests) expect(raw).not.toContain('planted');
});

test('the state quotes what the user has selected, unless that is a part of a secret', async () => {
  const page = await app.open('<p id=a>Translate this</p><p id=b>Key: swordfish-77</p>');
  const select = (id: string) =>
    page.evaluate(`getSelection().setBaseAndExtent(${id}.firstChild, 10, ${id}.firstChild, 14)`);
  const secrets = [{ name: 'key', value: 'swordfish-77', sites: [] }];
  await select('a');
  expect(linesOf(await app.look(page))[0]).toBe('~ Selected text: "this"');
  await select('b');
  const { requests } = await app.run(page, steps(), { settings: { secrets } });
  expect(linesOf(requests[0])).toEqual(['Translate this', 'Key: <secret>key</secret>']);
});

test('the days of a picker that listens for them all have indexes, with no rule to tell', async () => {
  const days = Array.from({ length: 14 }, (_, at) => `${at % 7 ? '' : '<tr>'}<td>${at + 1}`).join('');
  const page = await app.open(`<div id=picker><h2>May</h2><div><table>${days}</table></div></div>
    <script>picker.addEventListener('click', ({ target }) => document.title = target.textContent)</script>`);
  await app.run(
    page,
    steps((r) => r.click('9')),
    { settings },
  );
  expect(await page.title()).toBe('9');
});
