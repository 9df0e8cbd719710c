import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { debianFixture, hasApt, npmFixture } from '../../../scripts/setup/fixtures';
import { done, steps, useApp } from '../../harness';

const app = useApp();
const SLOW = { timeout: 180_000 };
const FETCH_MS = 600_000;
const enter = { send_keys: { keys: 'Enter' } };

describe.each(['react', 'vue'])('TodoMVC in %s', (framework) => {
  beforeAll(async () => {
    app.sites.folder(`${framework}.test/`, join(await npmFixture('todomvc', '0.1.1'), 'examples', framework));
  }, FETCH_MS);

  it('adds, ticks, renames, deletes and filters', SLOW, async () => {
    const page = await app.open(app.sites.url(`${framework}.test/index.html`));
    const add = (title) => (request) => [request.type('What needs to be done?', title), enter];
    const run = await app.run(
      page,
      steps(
        ...['Buy milk', 'Walk the dog', 'Pay rent'].map(add),
        (request) => request.click(/type=checkbox.*Buy milk/),
        (request) => ({ click_element: { index: request.index(/<label.*Walk the dog/), count: 2 } }),
        (request) => [request.type(/value="Walk the dog"/, 'Walk the cat'), enter],
        (request) => ({ hover: { index: request.index(/<label.*Pay rent/) } }),
        (request) => request.click(/<button.*(destroy|×|✖)/),
        (request) => request.click('Active'),
        (request) => done(/\d+ items? left/.exec(request.state)?.[0]),
      ),
      { settings: { approvals: 'never' } },
    );

    expect(run.result).toEqual({ text: '1 item left', success: true });
    expect(run.requests.at(-1).state).not.toContain('Buy milk');
    expect(await page.evaluate(() => JSON.parse(Object.values(localStorage)[0]))).toMatchObject([
      { title: 'Buy milk', completed: true },
      { title: 'Walk the cat', completed: false },
    ]);
  });
});

describe("Python's documentation", () => {
  beforeAll(async () => {
    if (!hasApt()) return;
    // The pattern names whichever Python this release of Debian or Ubuntu has.
    const root = await debianFixture('^python3[.][0-9]+-doc$', 'libjs-sphinxdoc', 'libjs-jquery', 'libjs-underscore');
    const docs = join(root, 'usr', 'share', 'doc');
    const version = (await readdir(docs)).find((name) => /^python3\.\d+$/.test(name));
    app.sites.folder('python.test/', join(docs, version, 'html'));
  }, FETCH_MS);

  it('searches for a function and looks up a default, with no approval asked', SLOW, async ({ skip }) => {
    skip(!hasApt(), 'The documentation is fetched with apt-get, which this system lacks.');
    const page = await app.open(app.sites.url('python.test/index.html'));
    const run = await app.run(
      page,
      (request) => {
        const [, size] = /lru_cache ?\( ?maxsize ?= ?(\d+)/.exec(request.state) ?? [];
        if (size) return done(size);
        if (request.has(/>functools\.lru_cache</)) return request.click('functools.lru_cache');
        if (/^URL: .*search\.html/m.test(request.state)) return { wait: { seconds: 1 } };
        return [request.type(/<input.*search/i, 'lru_cache'), enter];
      },
      { task: 'What is the default maxsize of lru_cache?' },
    );

    expect(run.result).toEqual({ text: '128', success: true });
    expect(app.sites.hitsAt('python.test/search.html')).toMatchObject([{ query: { q: 'lru_cache' } }]);
    expect(page.url()).toContain('library/functools.html#functools.lru_cache');
  });
});
