import { randomUUID } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { execa } from 'execa';
import type { Endpoint } from '../../src/llm/endpoint';
import { delay } from '../../src/time';
import { z } from '../../src/zod';
import { cachePath } from '../setup/cache';
import { freePort } from '../setup/listen';
import { llamaProgram } from './llama-programs';
import type { ModelFile } from './model-file';

export interface LocalServer {
  endpoint: Pick<Endpoint, 'baseUrl' | 'apiKey' | 'model' | 'contextTokens' | 'callMode' | 'promptProfile'>;
  stop(): Promise<void>;
}

const CONTEXT_TOKENS = 16_384;
const REPLY_TOKENS = 1024;
/** A thinking phase takes minutes a step on a small computer. */
const NO_THINKING = ['--chat-template-kwargs', '{"enable_thinking":false}'];
/** Smaller models get lost in the full prompt. */
const SMALL_BELOW_PARAMETERS = 3.5e9;
const modelsSchema = z.object({ data: z.array(z.object({ meta: z.object({ n_params: z.number() }) })) });
const propsSchema = z.object({
  /** The context is less than was asked for when the model was trained on less. */
  default_generation_settings: z.object({ n_ctx: z.number() }),
  chat_template_caps: z.object({ supports_tools: z.boolean().optional() }).optional(),
});

/** Resolves once llama-server has loaded the model. */
export async function serveModel(model: ModelFile): Promise<LocalServer> {
  // First, so that nobody downloads gigabytes for a program that will not run.
  const program = await llamaProgram('llama-server');
  const modelPath = await model.obtain();
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  // llama-server answers any web page that asks, unless it has a key.
  const apiKey = randomUUID();
  const log = cachePath('llama-server.log');
  await mkdir(cachePath(), { recursive: true });
  console.error(`Starting llama-server with ${model.name}…`);
  const options = {
    '--model': modelPath,
    '--host': '127.0.0.1',
    '--port': port,
    '--ctx-size': CONTEXT_TOKENS,
    '--n-predict': REPLY_TOKENS,
    '--parallel': 1,
    '--temp': 0.2,
  };
  const server = execa(program, [...Object.entries(options).flat().map(String), '--jinja', ...NO_THINKING], {
    env: { LLAMA_API_KEY: apiKey },
    stdio: ['ignore', 'ignore', { file: log }],
    buffer: false,
    reject: false,
  });
  let running = true;
  const exited = server.then(() => {
    running = false;
  });
  while (running) {
    const props = await ask(`${origin}/props`, apiKey, propsSchema);
    if (props) {
      const stop = (): Promise<void> => {
        server.kill();
        return exited;
      };
      const contextTokens = Math.max(2000, props.default_generation_settings.n_ctx - REPLY_TOKENS);
      // Finding this out from replies takes minutes of prose on a small computer.
      const callMode = props.chat_template_caps?.supports_tools === false ? 'json_schema' : null;
      const [loaded] = (await ask(`${origin}/v1/models`, apiKey, modelsSchema))?.data ?? [];
      const promptProfile = loaded && loaded.meta.n_params < SMALL_BELOW_PARAMETERS ? 'compact' : 'full';
      const connection = { baseUrl: `${origin}/v1`, apiKey, model: model.name };
      return { endpoint: { ...connection, contextTokens, callMode, promptProfile }, stop };
    }
    await delay(250);
  }
  const lastLines = (await readFile(log, 'utf8')).trim().split('\n').slice(-5).join('\n');
  throw new Error(`llama-server could not load ${modelPath}. The end of ${log}:\n${lastLines}`);
}

/** Undefined until the model is loaded. */
async function ask<Answer>(url: string, apiKey: string, schema: z.ZodType<Answer>): Promise<Answer | undefined> {
  const answer = await fetch(url, { headers: { Authorization: `Bearer ${apiKey}` } })
    .then((response) => response.json())
    .catch(() => undefined);
  return schema.safeParse(answer).data;
}
