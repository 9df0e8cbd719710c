import { createHash, randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { create } from 'tar';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import which from 'which';
import { listen } from '../setup/listen';
import { installRelease } from './llama-programs';
import { DEFAULT_MODEL, FALLBACK_MODEL, locateModel, withModel } from './model-file';

const WEIGHTS = randomBytes(300_000);
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** A stand-in for the hub. A test fills `repositories`, and `send` can misbehave. */
const hub = { repositories: {}, downloads: [], token: undefined, send: undefined };
let cache: string;

beforeEach(async () => {
  Object.assign(hub, {
    repositories: {},
    downloads: [],
    token: undefined,
    send: (response, bytes) => response.end(bytes),
  });
  const server = createServer(({ url, headers }, response) => {
    const [, listed] = /^\/api\/models\/(.+)\/tree\/main\?/.exec(url) ?? [];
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
    if (hub.token && headers.authorization !== `Bearer ${hub.token}`) return response.writeHead(401).end();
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

  it('is fetched with HF_TOKEN when it is gated', async () => {
    hub.token = 'hf_secret';
    await expect(obtain('a/b')).rejects.toThrow(/a\/b cannot be downloaded.*401/);
    vi.stubEnv('HF_TOKEN', hub.token);
    expect(await obtain('a/b')).toBe(sha256(WEIGHTS));
  });

  it('is refused when the repository holds no model', async () => {
    hub.repositories['a/b'] = { 'config.json': Buffer.from('{}'), '../b.gguf': WEIGHTS };
    await expect(obtain('a/b')).rejects.toThrow('holds neither');
  });
});

describe.skipIf(process.platform === 'win32')('a model with only safetensors', () => {
  const PYTHON = `
    case "$2 $3" in
      venv*) mkdir -p "$3/bin" && cp "$0" "$3/bin/python" ;;
      'pip install') echo "$@" >> "$TABHAND_CACHE/installs" ;;
      'pip download') mkdir "$8" && cp "$TABHAND_CACHE/source.tar" "$8" ;;
      *) if grep -q Unknown "$2/config.json"; then echo 'Model Unknown is not supported' >&2; exit 1; fi
         if [ "$5" != --vocab-only ]; then cat "$2"/*.safetensors > "$4"; fi ;;
    esac`;
  const program = (name, script) => writeFile(join(cache, 'bin', name), `#!/bin/sh\n${script}`, { mode: 0o755 });
  const downloaded = () => hub.downloads.map(({ name }) => name);

  beforeEach(async () => {
    const source = join(cache, 'package', 'vendor', 'llama.cpp');
    for (const folder of [join(source, 'gguf-py'), join(cache, 'bin')]) await mkdir(folder, { recursive: true });
    await writeFile(join(source, 'convert_hf_to_gguf.py'), '');
    await create({ cwd: cache, file: join(cache, 'source.tar') }, ['package']);
    for (const name of ['mkdir', 'cp', 'cat', 'grep']) await symlink(await which(name), join(cache, 'bin', name));
    await program('python3', PYTHON);
    await program('llama-quantize', '[ "$3" = Q4_0 ] && cp "$1" "$2"');
    vi.stubEnv('PATH', join(cache, 'bin'));
    hub.repositories['a/c'] = {
      'config.json': Buffer.from('{}'),
      'chat_template.jinja': Buffer.from('{{ messages }}'),
      'tokenization.py': Buffer.from('print()'),
      'model-1-of-2.safetensors': WEIGHTS.subarray(0, 1000),
      'model-2-of-2.safetensors': WEIGHTS.subarray(1000),
    };
  });

  it('is converted and quantised without its code, and only the result is kept', async () => {
    expect((await locateModel('a/c')).downloadBytes).toBe(WEIGHTS.length);
    expect(await obtain('a/c')).toBe(sha256(WEIGHTS));
    expect(downloaded()).toContain('chat_template.jinja');
    expect(downloaded()).not.toContain('tokenization.py');
    expect(await readdir(join(cache, 'models'))).toEqual(['a_c.gguf']);
  });

  it('has the converter installed once, and the user is told', async () => {
    hub.repositories['a/d'] = hub.repositories['a/c'];
    await obtain('a/c');
    await obtain('a/d');
    expect(await readFile(join(cache, 'installs'), 'utf8')).toMatch(/^.*torch==.*\n$/);
    expect(console.error).toHaveBeenCalledWith(expect.stringMatching(/Installing.*torch==/));
  });

  it('is refused before its weights are fetched when it cannot be converted', async () => {
    hub.repositories['a/c']['config.json'] = Buffer.from('{"architectures":["Unknown"]}');
    await expect(obtain('a/c')).rejects.toThrow('Model Unknown is not supported');
    expect(downloaded()).toEqual(['config.json', 'chat_template.jinja']);
  });

  it('leaves its downloads, and no half-made file, when quantising fails', async () => {
    await program('llama-quantize', 'echo half > "$2"; echo "No space left" >&2; exit 1');
    await expect(obtain('a/c')).rejects.toThrow('No space left');
    expect(await readdir(join(cache, 'models'))).toEqual(['a_c.gguf.source']);
    expect((await readdir(join(cache, 'models', 'a_c.gguf.source'))).sort()).toEqual(downloaded().sort());
  });

  it('says why the converter could not be installed', async () => {
    await program('python3', 'echo "ensurepip is not available"; exit 1');
    await expect(obtain('a/c')).rejects.toThrow(/with venv.*ensurepip is not available/s);
    expect(existsSync(join(cache, 'converter'))).toBe(false);
  });

  it('needs Python, which a GGUF model does not', async () => {
    await rm(join(cache, 'bin', 'python3'));
    await expect(obtain('a/c')).rejects.toThrow('converting it needs Python 3');
    hub.repositories['a/c']['c.gguf'] = WEIGHTS;
    expect(await obtain('a/c')).toBe(sha256(WEIGHTS));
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
    expect(told).toContain('smaller and manages only simple tasks');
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
  hub.repositories.releases.archive = archive.subarray(0, -1);
  await expect(installRelease(folder, url('list'))).rejects.toThrow('does not match its checksum');
});
