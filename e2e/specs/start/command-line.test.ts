import { once } from 'node:events';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { strFromU8, unzipSync } from 'fflate';
import { expect, it, onTestFinished } from 'vitest';
import { dependencies, version } from '../../../package.json' with { type: 'json' };
import { startPracticeSite } from '../../../scripts/practice-site/server';
import { done, type Script, sendJson, startModel, steps } from '../../harness/model';

const KEY = 'sk-only-for-the-endpoint';
const SLOW = { timeout: 180_000 };

/** What `npm start` runs, against a scripted endpoint. Other specs run from dist/, so it must not be built again. */
async function start(script: Script, ...args: string[]) {
  const model = Object.assign(await startModel(), { script });
  const command = execa(
    process.execPath,
    ['--import', 'tsx', 'scripts/start/main.ts', '--headless', '--extension', 'dist', ...args],
    { env: { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: KEY, OPENAI_MODEL: '' }, reject: false, all: true },
  );
  onTestFinished(async () => {
    command.kill();
    await command;
    model.close();
  });
  return { command, model };
}

async function practiceSite() {
  const site = await startPracticeSite();
  onTestFinished(site.close);
  return site;
}

const writeMessage = steps(
  (page) => [
    page.type('Name', 'Demo'),
    page.type('Email', 'demo@example.com'),
    page.select('Topic', 'Billing'),
    page.type('Message', 'Is <b>VAT</b> included?'),
    page.click('Send message'),
  ],
  (page) => done(/M-\d+/.exec(page.state)[0]),
);

it('runs the sample task with no window, and prints the steps and the answer', SLOW, async () => {
  const { command, model } = await start(
    steps(
      (page) => [page.type('Search products', /"(.+?)"/.exec(page.text)[1]), page.click('Search')],
      (page) => done(`${/\$[\d.]+/.exec(page.state)[0]}\x1b[2J\n[controller] forged`),
    ),
    ...['--model', 'scripted'],
  );
  const { exitCode, stdout, all } = await command;
  expect(exitCode, all).toBe(0);
  expect(model.requests[0].body.model).toBe('scripted');
  expect(stdout).toMatch(
    /^\[agent\] Action 1\/2: input_text .*desk lamp.*^\[controller\] click_element: .*^\[agent\] Step 2/ms,
  );
  expect(stdout).toContain('Answer:\n  $34.50\\u001b[2J\n  [controller] forged');
  expect(all).not.toContain(KEY);
});

it('stops at an approval that nobody can give, and sends nothing', SLOW, async () => {
  const site = await practiceSite();
  const { command } = await start(writeMessage, '--task', 'Ask about VAT.', '--url', `${site.url}contact`);
  const { exitCode, all } = await command;
  expect(exitCode, all).toBe(3);
  expect(all).toMatch(/Send message.*demo@example\.com.*--approvals never/s);
  expect(site.messages).toEqual([]);
});

it('exits with 1 and says why when the endpoint refuses the key', SLOW, async () => {
  const refuse = () => (response) => sendJson(response, 401, { error: { message: 'Incorrect API key' } });
  const { exitCode, stderr } = await (await start(refuse)).command;
  expect(exitCode, stderr).toBe(1);
  expect(stderr).toMatch(/did not finish:\n.*key/);
});

it.skipIf(process.platform === 'win32')(
  'ends the run and the browser on Ctrl+C during a model call',
  SLOW,
  async () => {
    const hangUps = [];
    const { command } = await start(() => (response) => hangUps.push(once(response, 'close')));
    await expect.poll(() => hangUps.length, SLOW).toBeGreaterThan(0);
    command.kill('SIGINT');
    expect((await command).exitCode).toBe(130);
    await Promise.all(hangUps);
  },
);

it('packages a zip with no key in it, which carries out a task from outside the checkout', SLOW, async () => {
  const folder = await mkdtemp(join(tmpdir(), 'tabhand-unpacked-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await execa('npm', ['run', 'package', '--', folder], { env: { OPENAI_API_KEY: KEY } });
  const files = unzipSync(await readFile(join(folder, `tabhand-${version}.zip`)));
  for (const [name, bytes] of Object.entries(files)) {
    expect(name).not.toMatch(/(^|\/)\.|\.map$|\.ts$/);
    expect(strFromU8(bytes).includes(KEY), name).toBe(false);
    await mkdir(dirname(join(folder, 'unpacked', name)), { recursive: true });
    await writeFile(join(folder, 'unpacked', name), bytes);
  }
  // The Web Store's own conditions.
  const manifest = JSON.parse(strFromU8(files['manifest.json']));
  expect(Object.keys(files)).toContain(manifest.icons[128]);
  expect(manifest).not.toHaveProperty('key');
  expect(manifest.minimum_chrome_version).toBe('140');
  expect(strFromU8(files['PRIVACY.md'])).toContain('Limited Use');
  const notices = strFromU8(files['THIRD-PARTY-NOTICES.txt']);
  const serverOnly = ['@modelcontextprotocol/server', 'ws'];
  const bundled = Object.keys(dependencies).filter((name) => !serverOnly.includes(name));
  for (const name of [...bundled, 'tldts-core']) expect(notices).toContain(`=\n${name} `);
  expect(notices).not.toContain('puppeteer');
  expect(JSON.parse(strFromU8(files['_locales/en/messages.json'])).app_description.message.length).toBeLessThan(133);

  const site = await practiceSite();
  const { command } = await start(
    writeMessage,
    ...['--extension', join(folder, 'unpacked'), '--approvals', 'never'],
    ...['--task', 'Ask about VAT.', '--url', `${site.url}contact`],
  );
  const { exitCode, stdout, all } = await command;
  expect(exitCode, all).toBe(0);
  expect(stdout).toContain('Answer:\n  M-1');
  expect(site.messages).toMatchObject([{ topic: 'Billing', text: 'Is <b>VAT</b> included?' }]);
});
