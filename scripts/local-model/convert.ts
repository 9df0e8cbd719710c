import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { ExecaError, execa } from 'execa';
import { cachePath, folderOnce } from '../setup/cache';
import { findPython } from '../setup/programs';
import { type HubFile, saveHubFile } from './hub';
import { fetchLlamaSource, llamaProgram } from './llama-programs';

const PACKAGES = ['torch==2.13.0', 'transformers==5.5.1', 'sentencepiece==0.2.3', 'protobuf==4.25.8'];
const SCRIPT = 'convert_hf_to_gguf.py';
const VENV_PYTHON = process.platform === 'win32' ? 'venv/Scripts/python.exe' : 'venv/bin/python';
const WEIGHTS_INDEX = 'model.safetensors.index.json';
const USE_GGUF = 'Name a GGUF repository or file with --model, or set OPENAI_API_KEY to use a hosted model.';

export interface Checkpoint {
  /** The configuration, the tokenizer and the chat template. */
  metadata: HubFile[];
  weights: HubFile[];
}

/** What the converter reads of a repository. That is never a .py file, which it would run for some architectures. */
export function findCheckpoint(files: HubFile[]): Checkpoint | undefined {
  const named = (pattern: RegExp): HubFile[] => files.filter(({ path }) => pattern.test(path));
  const shards = named(/^model.*\.safetensors$/);
  if (shards.length === 0 || named(/^config\.json$/).length === 0) return undefined;
  return {
    metadata: named(/\.(json|jinja|model|txt)$/).filter(({ path }) => path !== WEIGHTS_INDEX),
    // The index comes last: once it is there, the converter fails on any shard that an interrupted download lacks.
    weights: [...shards, ...files.filter(({ path }) => path === WEIGHTS_INDEX)],
  };
}

/** Downloads a checkpoint and makes a quantised GGUF file of it with llama.cpp's tools. */
export async function convertCheckpoint({ metadata, weights }: Checkpoint, target: string): Promise<void> {
  const source = `${target}.source`;
  const [exact, quantised] = [join(source, 'exact.gguf'), join(source, 'quantised.gguf')];
  for (const file of metadata) await saveHubFile(file, join(source, file.path));
  const converter = await folderOnce(cachePath('converter'), installConverter);
  // Offline, transformers cannot fetch code that a configuration names in another repository.
  const convert = (...options: string[]): Promise<unknown> =>
    execa(join(converter, VENV_PYTHON), [join(converter, SCRIPT), source, '--outfile', exact, ...options], {
      env: { HF_HUB_OFFLINE: '1' },
    });
  try {
    // This needs no weights, and fails on an architecture or a tokenizer that llama.cpp does not know.
    await convert('--vocab-only');
    const quantize = await llamaProgram('llama-quantize');
    for (const file of weights) await saveHubFile(file, join(source, file.path));
    console.error('Converting the model to GGUF, which takes a few minutes…');
    await convert();
    // Q4_0 has llama.cpp's fastest CPU kernels for reading a prompt, which is most of a step's work.
    await execa(quantize, [exact, quantised, 'Q4_0']);
    await rename(quantised, target);
  } catch (error) {
    // The downloads stay, so that another try need not repeat them.
    for (const path of [exact, quantised]) await rm(path, { force: true });
    throw explained('llama.cpp cannot convert this model', error);
  }
  await rm(source, { recursive: true });
}

async function installConverter(folder: string): Promise<void> {
  const python = findPython();
  if (!python) throw new Error(`This model has no GGUF file, and converting it needs Python 3. ${USE_GGUF}`);
  console.error(
    `This model has no GGUF file. Installing llama.cpp's converter into ${cachePath('converter')}, with ${PACKAGES.join(', ')}. That takes 1 GB, or several where PyTorch comes with CUDA…`,
  );
  const venvPip = (...args: string[]): Promise<unknown> => execa(join(folder, VENV_PYTHON), ['-m', 'pip', ...args]);
  try {
    await execa(python, ['-m', 'venv', join(folder, 'venv')]);
    await venvPip('install', '--no-compile', ...PACKAGES);
    const work = join(folder, 'work');
    const source = await fetchLlamaSource(work, venvPip);
    for (const name of [SCRIPT, 'gguf-py']) await rename(join(source, name), join(folder, name));
    await rm(work, { recursive: true });
  } catch (error) {
    await rm(folder, { recursive: true });
    throw explained('The converter could not be installed. It needs Python 3.10 or newer, with venv', error);
  }
}

/** These programs log at length, and give the reason for a failure last. */
function explained(problem: string, error: unknown): unknown {
  if (!(error instanceof ExecaError)) return error;
  const output = String(error.stderr || error.stdout || error.shortMessage);
  return new Error(`${problem}:\n${output.trim().split('\n').slice(-5).join('\n')}\n${USE_GGUF}`);
}
