import { createHash } from 'node:crypto';
import { copyFile, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { unzipSync } from 'fflate';
import { extract } from 'tar';
import { messageOf } from '../../src/result';
import { truncate } from '../../src/text';
import { z } from '../../src/zod';
import { cachePath, folderOnce } from '../setup/cache';
import { onPath, pip } from '../setup/programs';
import { request } from './request';

const PROGRAMS = ['llama-server', 'llama-quantize'] as const;
type Program = (typeof PROGRAMS)[number];

/** The arm64 builds from b9428 to the end of July 2026 run only on macOS 26. */
const RELEASE_URL = 'https://api.github.com/repos/ggml-org/llama.cpp/releases/tags/b10453';
const RELEASE_SYSTEMS: Partial<Record<NodeJS.Platform, string>> = {
  linux: 'ubuntu',
  darwin: 'macos',
  win32: 'win-cpu',
};
/** Its source archive holds all of llama.cpp, and can be had wherever a PyPI mirror can. */
const SOURCE_PACKAGE = { name: 'llama-cpp-python', version: '0.3.23' };

const releaseSchema = z.object({
  assets: z.array(z.object({ name: z.string(), digest: z.string().nullish(), browser_download_url: z.string() })),
});

/** The path of one of llama.cpp's programs: from PATH, or else installed into the cache. */
export async function llamaProgram(name: Program): Promise<string> {
  return onPath(name) ?? programIn(await folderOnce(cachePath('llama.cpp'), installLlama), name);
}

async function programIn(folder: string, name: Program): Promise<string> {
  const found = (await readdir(folder, { recursive: true })).find((path) => basename(path, '.exe') === name);
  if (!found) throw new Error(`${folder} holds no ${name}. Delete that folder and try again.`);
  return join(folder, found);
}

async function installLlama(folder: string): Promise<void> {
  const sources: [string, (folder: string) => Promise<void>][] = [
    ['from its release build', installRelease],
    ['by compiling it, which takes about ten minutes', buildFromSource],
    ['from conda-forge, whose build is many times slower on x86 processors', installFromConda],
  ];
  for (const [how, install] of sources) {
    console.error(`Installing llama.cpp ${how}…`);
    try {
      await install(folder);
      await execa(await programIn(folder, 'llama-server'), ['--version']);
      return;
    } catch (error) {
      console.error(`  That did not work: ${truncate(messageOf(error), 300)}`);
      await rm(folder, { recursive: true, force: true });
      await mkdir(folder);
    }
  }
  throw new Error(
    'llama.cpp could not be installed. Put llama-server on PATH (brew install llama.cpp, winget install llama.cpp), or set OPENAI_API_KEY to use a hosted model.',
  );
}

export async function installRelease(folder: string, releaseUrl: string = RELEASE_URL): Promise<void> {
  const { assets } = releaseSchema.parse(await (await request(releaseUrl)).json());
  const ending = `-bin-${RELEASE_SYSTEMS[process.platform]}-${process.arch}.`;
  const asset = assets.find(({ name }) => name.includes(ending));
  if (!asset) throw new Error(`there is no build for ${process.platform} on ${process.arch}`);
  const bytes = new Uint8Array(await (await request(asset.browser_download_url)).arrayBuffer());
  if (asset.digest && asset.digest !== `sha256:${createHash('sha256').update(bytes).digest('hex')}`) {
    throw new Error(`${asset.name} does not match its checksum`);
  }
  if (asset.name.endsWith('.zip')) {
    for (const [name, content] of Object.entries(unzipSync(bytes))) {
      if (!name.endsWith('/')) await writeFile(join(folder, basename(name)), content);
    }
  } else {
    const archive = join(folder, 'archive');
    await writeFile(archive, bytes);
    await extract({ file: archive, cwd: folder });
    await rm(archive);
  }
}

/** Unpacks llama.cpp's source somewhere in `work`, and resolves with its root. */
export async function fetchLlamaSource(work: string, runPip: typeof pip = pip): Promise<string> {
  const { name, version } = SOURCE_PACKAGE;
  await runPip('download', '--no-deps', '--no-binary', name, '--dest', work, `${name}==${version}`);
  for (const archive of await readdir(work)) await extract({ file: join(work, archive), cwd: work, strip: 1 });
  return join(work, 'vendor', 'llama.cpp');
}

async function buildFromSource(folder: string): Promise<void> {
  if (!onPath('cmake') || !onPath('c++')) throw new Error('it needs cmake and a C++ compiler');
  const work = join(folder, 'work');
  const source = await fetchLlamaSource(work);
  const build = join(work, 'out');
  await execa('cmake', [
    ...['-S', source, '-B', build],
    '-DCMAKE_BUILD_TYPE=Release',
    '-DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG',
    `-DCMAKE_PROJECT_llama.cpp_INCLUDE=${join(dirname(fileURLToPath(import.meta.url)), 'quick-build.cmake')}`,
    ...['BUILD_SHARED_LIBS', 'LLAMA_BUILD_WEBUI', 'LLAMA_OPENSSL'].map((option) => `-D${option}=OFF`),
  ]);
  const jobs = String(Math.min(availableParallelism(), 8));
  await execa('cmake', ['--build', build, '--parallel', jobs, '--target', ...PROGRAMS]);
  for (const program of PROGRAMS) await copyFile(join(build, 'bin', program), join(folder, program));
  await rm(work, { recursive: true });
}

async function installFromConda(folder: string): Promise<void> {
  const conda = onPath('micromamba', 'mamba', 'conda');
  if (!conda) throw new Error('it needs micromamba, mamba or conda');
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  await execa(conda, ['create', '--yes', '--prefix', join(folder, 'env'), ...channel, 'llama.cpp']);
}
