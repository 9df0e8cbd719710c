import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { LARGEST_DOWNLOAD_BYTES } from '../../../src/base64';
import { done, steps, useApp } from '../../harness';
import { play } from './helpers';

const app = useApp();
const BYTES = Buffer.from([0, 255, 128, 13, 10, 0xe9, 1, 2]);
let folder = '';

beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'tabhand-download-'));
  const session = await app.browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: folder });
});
afterEach(() => rm(folder, { recursive: true, force: true }));

const serve = (address: string, headers: Record<string, string>, body: string | Buffer = BYTES) =>
  app.sites.route(address, (_hit, response) => response.writeHead(200, headers).end(body));
const attachment = (name: string) => ({ 'content-disposition': `attachment; filename="${name}"` });
const fileOf = async (runId: string, name: string) =>
  Buffer.from((await app.control('run.file', { runId, name })).base64, 'base64');
const onDisk = (name: string) => readFile(join(folder, name)).catch(() => undefined);
const blobButton = (
  name: string,
) => `<button onclick="const href = window.URL.createObjectURL(new Blob([new Uint8Array([${[...BYTES]}])]));
  Object.assign(document.createElement('a'), { href, download: '${name}' }).click(); window.URL.revokeObjectURL(href)">${name}</button>`;

test('keeps each kind of download with one request, and lets it reach the disk', async () => {
  serve('site.test/get', attachment('get.bin'));
  serve('site.test/post', { ...attachment('post.bin'), 'content-type': 'text/html' });
  serve('site.test/typed.zip', { 'content-type': 'application/zip' });
  serve('site.test/photo', { 'content-type': 'image/png' });
  serve('files.test/signed', attachment('moved.bin'));
  serve('frame.test/inner', attachment('framed.bin'));
  app.sites.route('site.test/moved', (_hit, response) =>
    response.writeHead(302, { location: app.sites.url('files.test/signed') }).end(),
  );
  const frame = app.sites.page(`<a href=/inner>framed.bin</a>${blobButton('inner-blob.bin')}`, 'frame.test');
  const page =
    await app.open(`<a href="/get#top">get.bin</a> <a href=/typed.zip>typed.zip</a> <a href=/moved>moved.bin</a>
    <form method=post action=/post><button>post.bin</button></form> <a href=/photo download=photo.png>photo.png</a>
    <a href="data:application/octet-stream;base64,${BYTES.toString('base64')}" download=data.bin>data.bin</a>
    ${blobButton('blob.bin')} <iframe src="${frame}"></iframe>`);
  const names = 'get.bin post.bin typed.zip moved.bin photo.png data.bin blob.bin framed.bin inner-blob.bin'.split(' ');

  const { results, run, state } = await play(app, page, ...names.map((name) => (r) => r.click(name)));

  expect(results.map(({ effects }) => [effects.download, effects.remark])).toEqual(
    names.map((name) => [name, undefined]),
  );
  for (const name of names) {
    expect(await fileOf(run.runId, name), name).toEqual(BYTES);
    await expect.poll(() => onDisk(name)).toEqual(BYTES);
    expect(state).toContain(`"${name}"`);
  }
  const asked = app.sites.hits.map(({ host, path }) => host + path);
  expect(asked).toEqual([...new Set(asked)]);
});

test('says how to get a download that began in a new tab, or has it', async () => {
  const url = serve('site.test/tab', attachment('tab.bin'));
  const { run } = await play(
    app,
    await app.open('<a href=/tab target=_blank>Attachment</a>'),
    (r) => r.click('Attachment'),
    (r) => (/not among the files.*go_to_url/.test(r.history) ? { go_to_url: { url } } : done()),
  );
  expect(await fileOf(run.runId, 'tab.bin')).toEqual(BYTES);
});

test('a second download of the same name replaces nothing', async () => {
  let count = 0;
  app.sites.route('site.test/report', (_hit, response) =>
    response.writeHead(200, attachment('report.txt')).end(`number ${++count}`),
  );
  const click = (r) => r.click('Report');
  const { messages } = await play(app, await app.open('<a href=/report>Report</a>'), click, click, [
    { read_file: { name: 'report.txt' } },
    { read_file: { name: 'report (1).txt' } },
  ]);
  expect(messages.slice(1)).toEqual([
    expect.stringContaining('downloaded "report (1).txt"'),
    expect.stringContaining('number 1'),
    expect.stringContaining('number 2'),
  ]);
});

test('says that a download is too large to keep, and the user still gets it', async () => {
  const size = LARGEST_DOWNLOAD_BYTES + 1;
  serve('site.test/big', { ...attachment('big.bin'), 'content-length': String(size) }, Buffer.alloc(size));
  const { messages, run } = await play(app, await app.open('<a href=/big>Big</a>'), (r) => r.click('Big'));
  expect(messages[0]).toMatch(/not among the files: it is larger than/);
  await expect(fileOf(run.runId, 'big.bin')).rejects.toThrow();
  await expect.poll(() => readdir(folder)).toEqual(['big.bin']);
});

test('keeps no part of a download that breaks off', async () => {
  for (const [name, length] of Object.entries({ sized: { 'content-length': '9000' }, streamed: {} }))
    app.sites.route(`site.test/${name}`, (_hit, response) => {
      response.writeHead(200, { ...attachment(`${name}.csv`), ...length });
      response.write(`n\n${'1\n'.repeat(2000)}`, () => response.socket.end());
    });
  const page = await app.open('<a href=/sized>Sized</a> <a href=/streamed>Streamed</a>');
  const { messages, run } = await play(
    app,
    page,
    (r) => r.click('Sized'),
    (r) => r.click('Streamed'),
  );
  expect(messages).toEqual(Array(2).fill(expect.stringContaining('not among the files: it')));
  expect(run.files).toEqual([]);
});

test('uploads a download to a site that the user named, and warns before any other gets it', async () => {
  serve('site.test/invoice', attachment('invoice.txt'), 'Amount due: 1,250');
  const form = `<input type=file aria-label=Receipt onchange="fetch('/put', { method: 'PUT', body: this.files[0] })">`;
  const [named, other] = ['books.test', 'other.test'].map((host) => app.sites.page(form, host));
  const upload = (r) => ({ upload_file: { index: r.index('Receipt'), name: 'invoice.txt' } });
  const run = await app.run(
    await app.open('<a href=/invoice>Invoice</a>'),
    steps(
      (r) => r.click('Invoice'),
      { go_to_url: { url: named } },
      upload,
      { go_to_url: { url: other } },
      upload,
      done(),
    ),
    { task: `Download the invoice, and upload it at ${named}` },
  );
  // Every upload asks. Only the second has crossed to a site that the user did not choose.
  expect(run.question).not.toContain('to another site');
  await app.control('run.answer', { runId: run.runId, approved: true });
  const { question } = await app.settled(run.runId);
  expect(app.sites.hitsAt('books.test/put').map(({ body }) => body)).toEqual(['Amount due: 1,250']);
  expect(question).toMatch(/invoice\.txt.*read on site\.test, to another site.*other\.test/);
  expect(app.sites.hitsAt('other.test/put')).toEqual([]);
});

test('prints the page with its frames, and saves a shown PDF as it is', async () => {
  const frame = app.sites.page('<p>Paid in full</p>', 'frame.test');
  const page = await app.open(`<h1>Order 4471</h1><iframe src="${frame}"></iframe>`);
  const printed = await play(app, page, { save_page: { name: 'order' } }, { read_file: { name: 'order.pdf' } });
  expect(printed.messages[1]).toMatch(/Order 4471.*Paid in full/s);

  const pdf = await fileOf(printed.run.runId, 'order.pdf');
  const url = serve('site.test/order.pdf', { 'content-type': 'application/pdf' }, pdf);
  const shown = await play(app, page, { go_to_url: { url } }, { save_page: { name: 'copy.pdf' } });
  expect(await fileOf(shown.run.runId, 'copy.pdf')).toEqual(pdf);
});

test('keeps nothing of a blocked site', async () => {
  const frame = app.sites.page('<p>Balance: 912</p>', 'bank.test');
  const page = await app.open(`<h1>Portal</h1><iframe src="${frame}"></iframe>`);
  await app.configure({ blockedSites: ['bank.test'] });
  const { results, run } = await play(app, page, { save_page: { name: 'portal.pdf' } });
  expect(results[0].message).toContain('site rules');
  await expect(fileOf(run.runId, 'portal.pdf')).rejects.toThrow();
});
