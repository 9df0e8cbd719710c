// biome-ignore-all lint/performance/useDomNodeTextContent: only what is rendered counts as seen.
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'puppeteer';
import type { App } from './app';
import type { Script } from './model';

export type Panel = Awaited<ReturnType<typeof openPanel>>;

const POLLING = { polling: 25, timeout: 30_000 };

/** The real side panel beside `beside`, operated as a person would: by visible names, mouse and keyboard. */
export async function openPanel(app: App, beside: Page) {
  const page = await app.openPanel(beside);
  await page.waitForFunction(() => document.querySelector('main'), POLLING);

  /** By exact accessible name. */
  async function find(name: string, role = 'button') {
    const selector = `aria/${name}[role="${role}"]`;
    // An accessibility query is not woken by every change that can alter its result.
    for (const deadline = Date.now() + POLLING.timeout; Date.now() < deadline; ) {
      const element = await page.$(selector);
      if (element) return element;
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    throw new Error(`The panel has no ${role} named "${name}". It shows:\n${await text()}`);
  }

  const text = (selector = 'body') => page.$eval(selector, (element) => (element as HTMLElement).innerText);
  const has = async (name: string, role = 'button') => Boolean(await page.$(`aria/${name}[role="${role}"]`));
  const click = async (name: string, role?: string) => (await find(name, role)).click();

  /** Waits until the words are on screen. */
  async function sees(words: string, selector = 'body') {
    const shown = (words: string, selector: string) =>
      [...document.querySelectorAll<HTMLElement>(selector)].some(({ innerText }) => innerText.includes(words));
    await page.waitForFunction(shown, POLLING, words, selector).catch(async () => {
      throw new Error(`The panel never showed "${words}". It shows:\n${await text()}`);
    });
  }

  /** Opens or closes the last fold whose summary holds the words. */
  async function unfold(words: string) {
    await sees(words, 'summary');
    const summary = await page.evaluateHandle(
      (words) =>
        [...document.querySelectorAll('summary')].findLast((it) => it.innerText.includes(words)) as HTMLElement,
      words,
    );
    // The body is drawn after the toggle event, which comes some time after the click.
    const fold = await summary.evaluateHandle((it) => ({
      drawn: new Promise((resolve) =>
        it.parentElement.addEventListener('toggle', () => requestAnimationFrame(resolve), { once: true }),
      ),
    }));
    await summary.click();
    await fold.evaluate(({ drawn }) => drawn);
  }

  /** Replaces a field's text. */
  async function fill(name: string, value: string) {
    const field = await find(name, 'textbox');
    await field.click();
    await field.evaluate((input) => (input as HTMLInputElement).select());
    await (value ? page.keyboard.sendCharacter(value) : page.keyboard.press('Backspace'));
  }

  const fieldValue = async (name: string) =>
    (await find(name, 'textbox')).evaluate((input) => (input as HTMLInputElement).value);

  async function run(task: string, script: Script) {
    app.model.script = script;
    await fill('Task', task);
    await click('Run');
  }

  /** The file that `cause` makes the browser download. */
  async function download(cause: () => Promise<unknown>, encoding: BufferEncoding = 'utf8') {
    const folder = await mkdtemp(join(tmpdir(), 'tabhand-download-'));
    const session = await app.browser.target().createCDPSession();
    await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: folder, eventsEnabled: true });
    const named = new Promise<string>((resolve) =>
      session.on('Browser.downloadWillBegin', (event) => resolve(event.suggestedFilename)),
    );
    const finished = new Promise((resolve) =>
      session.on('Browser.downloadProgress', ({ state }) => state === 'completed' && resolve(state)),
    );
    await cause();
    const [name] = await Promise.all([named, finished]);
    const content = await readFile(join(folder, name), encoding);
    await Promise.all([session.detach(), rm(folder, { recursive: true })]);
    return { name, content };
  }

  /** Presses the button and answers its file chooser. The file must stay on disk for as long as the panel is open. */
  async function chooseFile(button: string, name: string, content: string | Uint8Array) {
    const folder = await mkdtemp(join(tmpdir(), 'tabhand-upload-'));
    page.once('close', () => void rm(folder, { recursive: true }));
    await writeFile(join(folder, name), content);
    const [chooser] = await Promise.all([page.waitForFileChooser(), click(button)]);
    await chooser.accept([join(folder, name)]);
  }

  async function close() {
    if (page.isClosed()) return;
    const closed = new Promise((resolve) => page.once('close', resolve));
    await page.evaluate(() => window.close()).catch(() => {});
    await closed;
  }

  return { page, find, has, click, text, sees, unfold, fill, fieldValue, run, download, chooseFile, close };
}
