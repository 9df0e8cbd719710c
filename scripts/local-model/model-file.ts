import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { execa } from 'execa';
import { cachePath, exclusively } from '../setup/cache';
import { convertToGguf, DESCRIPTION_FILES, readDescription } from './convert';
import { download, Unavailable } from './download';
import { type HubFile, listHubFiles } from './hub';
import { llamaProgram } from './llama-programs';

/** Trained to call tools, answers without a long thinking phase, reads Chinese, and fits in 8 GB of memory. */
export const DEFAULT_MODEL = 'unsloth/Qwen3-4B-Instruct-2507-GGUF';
export const FALLBACK_MODEL = 'HuggingFaceTB/SmolLM2-1.7B-Instruct';

const PREFERRED_QUANTISATIONS = ['Q4_K_M', 'Q4_0', 'Q5_K_M', 'Q8_0'];

export interface ModelFile {
  name: string;
  /** 0 when the model is already on this machine. */
  downloadBytes: number;
  /** Resolves with the path of the GGUF file. */
  obtain(): Promise<string>;
}

/** `choice` is a GGUF file, or `owner/repository` with an optional `:quantisation`. Downloads nothing yet. */
export async function locateModel(choice: string): Promise<ModelFile> {
  if (choice.endsWith('.gguf')) {
    // npm runs scripts from the project's root, and keeps the user's folder in INIT_CWD.
    const path = resolve(process.env.INIT_CWD ?? '', choice);
    if (!existsSync(path)) throw new Error(`There is no file ${path}.`);
    return { name: basename(path, '.gguf'), downloadBytes: 0, obtain: async () => path };
  }
  const [, repository, quantisation] = /^(\w[\w.-]*\/\w[\w.-]*)(?::([\w.-]+))?$/.exec(choice) ?? [];
  if (!repository) {
    throw new Error(
      `"${choice}" is neither a .gguf file nor a Hugging Face repository such as ${DEFAULT_MODEL}. For a hosted model, set OPENAI_API_KEY.`,
    );
  }
  const path = cachePath('models', `${choice.replace(/[/:]/g, '_')}.gguf`);
  if (existsSync(path)) return { name: choice, downloadBytes: 0, obtain: async () => path };

  const files = await listHubFiles(repository);
  const gguf = chooseGguf(files, quantisation);
  const weights = files.filter(({ name }) => /^model.*\.safetensors$/.test(name));
  const descriptions = files.filter(({ name }) => DESCRIPTION_FILES.includes(name));
  if (!gguf && (weights.length === 0 || descriptions.length < DESCRIPTION_FILES.length)) {
    throw new Error(`${repository} holds neither a single-file GGUF model nor safetensors with a tokenizer.`);
  }
  const fetchModel = async (): Promise<string> => {
    if (!existsSync(path)) await (gguf ? download(gguf, path) : convertFromHub(descriptions, weights, path));
    return path;
  };
  return {
    name: choice,
    downloadBytes: gguf?.bytes ?? weights.reduce((sum, { bytes }) => sum + bytes, 0),
    obtain: () => exclusively(path, fetchModel),
  };
}

/** Runs `use` with the chosen model. With no choice, it takes the default, or the fallback if the hub withholds that. */
export async function withModel<Value>(
  choice: string | undefined,
  use: (model: ModelFile) => Promise<Value>,
): Promise<Value> {
  const name = choice ?? DEFAULT_MODEL;
  try {
    return await use(await locateModel(name));
  } catch (error) {
    if (!(error instanceof Unavailable)) throw error;
    const problem = `The model ${name} cannot be downloaded: ${error.message}.`;
    if (choice) throw new Error(`${problem} Name another with --model, or set OPENAI_API_KEY to use a hosted model.`);
    console.error(`${problem}\nUsing ${FALLBACK_MODEL} instead. It is much weaker and fails most tasks.`);
    return withModel(FALLBACK_MODEL, use);
  }
}

function chooseGguf(files: HubFile[], quantisation?: string): HubFile | undefined {
  const whole = files.filter(({ name }) => name.endsWith('.gguf') && !/mmproj|imatrix|-\d+-of-\d+/i.test(name));
  const quantised = (kind: string): HubFile | undefined =>
    whole.find(({ name }) => name.toUpperCase().endsWith(`${kind.toUpperCase()}.GGUF`));
  if (!quantisation) return PREFERRED_QUANTISATIONS.map(quantised).find(Boolean) ?? whole[0];
  const named = quantised(quantisation);
  if (named) return named;
  throw new Error(
    `There is no ${quantisation} file. The GGUF files are: ${whole.map(({ name }) => name).join(', ') || 'none'}.`,
  );
}

async function convertFromHub(descriptions: HubFile[], weights: HubFile[], path: string): Promise<void> {
  const source = `${path}.source`;
  for (const file of descriptions) await download(file, join(source, file.name));
  // Find out whether the conversion can work before fetching gigabytes.
  await readDescription(source);
  const quantize = await llamaProgram('llama-quantize');
  for (const file of weights) await download(file, join(source, file.name));
  console.error('Converting the model to GGUF…');
  const [exact, quantised] = [join(source, 'exact.gguf'), join(source, 'quantised.gguf')];
  await convertToGguf(source, exact);
  // Q4_0 has llama.cpp's fastest CPU kernels for reading a prompt, which is most of a step's work.
  await execa(quantize, [exact, quantised, 'Q4_0']);
  await rename(quantised, path);
  await rm(source, { recursive: true });
}
