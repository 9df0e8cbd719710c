import { createHash, randomBytes } from 'node:crypto';
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { create } from 'tar';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { listen } from '../setup/listen';
import { installRelease } from './llama-programs';
import { DEFAULT_MODEL, FALLBACK_MODEL, locateModel, withModel } from './model-file';

const WEIGHTS = randomBytes(300_000);
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** A stand-in for the hub. A test fills `repositories`, and `send` can misbehave. */
const hub = { repositories: {}, downloads: [], send: undefined };
let cache: string;

beforeEach(async () => {
  Object.assign(hub, { repositories: {}, downloads: [], send: (response, bytes) => response.end(bytes) });
  const server = createServer(({ url, headers }, response) => {
    const [, listed] = /^\/api\/models\/(.+)\/tree\/main$/.exec(url) ?? [];
    const [, holder, name] = /^\/(.+)\/resolve\/main\/(.+)$/.exec(url) ?? [];
    const files = hub.repositories[listed ?? holder];
    if (!files) return response.writeHead(403).end();
    if (listed) {
      const tree = Object.entries(files).map(([path, bytes]) => ({
        path,
        size: bytes.length,
        lfs: { oid: sha256(bytes) },
      }));
      return response.end(JSON.stringify(tree));
    }
    const start = Number(/\d+/.exec(headers.range ?? '0')[0]);
    hub.downloads.push({ name, start });
    response.statusCode = start > 0 ? 206 : 200;
    hub.send(response, files[name].subarray(start));
  });
  const { port, close } = await listen(server);
  cache = await mkdtemp(join(tmpdir(), 'tabhand-cache-'));
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${port}`);
  vi.stubEnv('HF_TOKEN', '');
  vi.stubEnv('TABHAND_CACHE', cache);
  vi.spyOn(console, 'error').mockImplementation(() => {});
  return close;
});

afterEach(async () => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  await rm(cache, { recursive: true });
});

const obtain = (choice?) => withModel(choice, async (model) => sha256(await readFile(await model.obtain())));

describe('a model from the hub', () => {
  beforeEach(() => {
    const other = Buffer.from('other');
    hub.repositories['a/b'] = { 'mmproj-Q4_K_M.gguf': other, 'b-Q8_0.gguf': other, 'b-Q4_K_M.gguf': WEIGHTS };
  });

  it('tells its size first, and is downloaded once even when asked for twice at a time', async () => {
    expect((await locateModel('a/b')).downloadBytes).toBe(WEIGHTS.length);
    expect(hub.downloads).toEqual([]);
    expect(await Promise.all([obtain('a/b'), obtain('a/b')])).toEqual([sha256(WEIGHTS), sha256(WEIGHTS)]);
    expect(hub.downloads).toEqual([{ name: 'b-Q4_K_M.gguf', start: 0 }]);
    hub.repositories = {};
    expect((await locateModel('a/b')).downloadBytes).toBe(0);
  });

  it('comes in the quantisation that was named', async () => {
    expect(await obtain('a/b:q8_0')).toBe(sha256('other'));
    await expect(obtain('a/b:Q2_K')).rejects.toThrow('The GGUF files are: b-Q8_0.gguf, b-Q4_K_M.gguf');
  });

  it('goes on from where a download ended early, in the next command too', async () => {
    hub.send = (response, bytes) => response.end(bytes.subarray(0, hub.downloads.length === 1 ? 100_000 : 0));
    await expect(obtain('a/b')).rejects.toThrow('Run the command again to go on');
    hub.send = (response, bytes) => response.end(bytes);
    expect(await obtain('a/b')).toBe(sha256(WEIGHTS));
    expect(hub.downloads.at(-1).start).toBe(100_000);
  });

  it('survives a dropped connection to a server that ignores ranges', async () => {
    hub.send = (response) => {
      response.statusCode = 200;
      if (hub.downloads.length > 1) response.end(WEIGHTS);
      else response.write(WEIGHTS.subarray(0, 200_000), () => response.destroy());
    };
    expect(await obtain('a/b')).toBe(sha256(WEIGHTS));
  });

  it('is thrown away when its checksum is wrong', async () => {
    hub.send = (response, bytes) => response.end(randomBytes(bytes.length));
    await expect(obtain('a/b')).rejects.toThrow('does not match its checksum');
    expect(await readdir(join(cache, 'models'))).toEqual([]);
  });

  it('is refused before its weights are fetched when it cannot be converted', async () => {
    const json = Buffer.from('{"model_type":"mamba"}');
    hub.repositories['a/c'] = {
      'config.json': json,
      'tokenizer.json': json,
      'tokenizer_config.json': json,
      'model.safetensors': WEIGHTS,
    };
    await expect(obtain('a/c')).rejects.toThrow('its model_type differs');
    expect(hub.downloads.map(({ name }) => name)).not.toContain('model.safetensors');
  });
});

describe('a model that the hub refuses', () => {
  beforeEach(() => {
    hub.repositories[FALLBACK_MODEL] = { 'small.gguf': WEIGHTS };
  });

  it('gives way to the fallback if it is the default, and the user is told', async () => {
    expect(await obtain()).toBe(sha256(WEIGHTS));
    const [[told]] = vi.mocked(console.error).mock.calls;
    expect(told).toMatch(new RegExp(`${DEFAULT_MODEL} cannot be downloaded.*403.*${FALLBACK_MODEL}`, 's'));
  });

  it('is not replaced if the user named it', async () => {
    await expect(obtain('a/gone')).rejects.toThrow(/a\/gone cannot be downloaded.*403/);
  });
});

it.each([
  ['missing.gguf', 'There is no file'],
  ['gpt-4o', 'set OPENAI_API_KEY'],
  ['../up', 'neither a .gguf file nor'],
])('explains why %s is no local model', async (choice, reason) => {
  await expect(locateModel(choice)).rejects.toThrow(reason);
});

it.each(['tar.gz', 'zip'])("unpacks this system's release build of llama.cpp from a %s", async (format) => {
  await writeFile(join(cache, 'llama-server'), 'program');
  const archive =
    format === 'zip'
      ? zipSync({ 'llama-server': Buffer.from('program') })
      : await create({ gzip: true, cwd: cache }, ['llama-server']).concat();
  const url = (name) => `${process.env.HF_ENDPOINT}/releases/resolve/main/${name}`;
  const asset = (system, file) => ({
    name: `llama-b1-bin-${system}-${process.arch}.${format}`,
    size: archive.length,
    digest: `sha256:${sha256(archive)}`,
    browser_download_url: url(file),
  });
  const assets = [
    asset('ubuntu-vulkan', 'wrong'),
    ...['ubuntu', 'macos', 'win-cpu'].map((system) => asset(system, 'archive')),
  ];
  hub.repositories.releases = { archive, wrong: Buffer.from('?'), list: Buffer.from(JSON.stringify({ assets })) };
  const folder = join(cache, 'installed');
  await mkdir(folder);
  await installRelease(folder, url('list'));
  expect(await readdir(folder)).toEqual(['llama-server']);
});
