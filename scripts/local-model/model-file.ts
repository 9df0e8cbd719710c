import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { cachePath, exclusively } from '../setup/cache';
import { convertCheckpoint, findCheckpoint } from './convert';
import { type HubFile, listHubFiles, saveHubFile } from './hub';
import { Unavailable } from './request';

/** Trained to call tools, answers without a long thinking phase, reads Chinese, and fits in 8 GB of memory. */
export const DEFAULT_MODEL = 'unsloth/Qwen3-4B-Instruct-2507-GGUF';
export const FALLBACK_MODEL = 'HuggingFaceTB/SmolLM3-3B';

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
  const toFetch = (needed: HubFile[], make: () => Promise<void>): ModelFile => ({
    name: choice,
    downloadBytes: needed.reduce((sum, { size }) => sum + size, 0),
    obtain: () =>
      exclusively(path, async () => {
        if (!existsSync(path)) await make();
        return path;
      }),
  });
  const gguf = chooseGguf(files, quantisation);
  if (gguf) return toFetch([gguf], () => saveHubFile(gguf, path));
  const checkpoint = findCheckpoint(files);
  if (checkpoint) return toFetch(checkpoint.weights, () => convertCheckpoint(checkpoint, path));
  throw new Error(`${repository} holds neither a single-file GGUF model nor safetensors with a config.json.`);
}

export function formatSize(bytes: number): string {
  return bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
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
    console.error(`${problem}\nUsing ${FALLBACK_MODEL} instead. It is smaller and manages only simple tasks.`);
    return withModel(FALLBACK_MODEL, use);
  }
}

function chooseGguf(files: HubFile[], quantisation?: string): HubFile | undefined {
  const whole = files.filter(({ path }) => path.endsWith('.gguf') && !/mmproj|imatrix|-\d+-of-\d+/i.test(path));
  const quantised = (kind: string): HubFile | undefined =>
    whole.find(({ path }) => path.toUpperCase().endsWith(`${kind.toUpperCase()}.GGUF`));
  if (!quantisation) return PREFERRED_QUANTISATIONS.map(quantised).find(Boolean) ?? whole[0];
  const named = quantised(quantisation);
  if (named) return named;
  throw new Error(
    `There is no ${quantisation} file. The GGUF files are: ${whole.map(({ path }) => path).join(', ') || 'none'}.`,
  );
}
