import { randomUUID } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { execa } from 'execa';
import type { Endpoint } from '../../src/llm/endpoint';
import { delay } from '../../src/time';
import { z } from '../../src/zod';
import { cachePath } from '../setup/cache';
import { listen } from '../setup/listen';
import { llamaProgram } from './llama-programs';
import type { ModelFile } from './model-file';

export interface LocalServer {
  endpoint: Pick<Endpoint, 'baseUrl' | 'apiKey' | 'model' | 'contextTokens' | 'callMode'>;
  stop(): Promise<void>;
}

const CONTEXT_TOKENS = 16_384;
const REPLY_TOKENS = 1024;
const propsSchema = z.object({
  /** The context is less than was asked for when the model was trained on less. */
  default_generation_settings: z.object({ n_ctx: z.number() }),
  chat_template_caps: z.object({ supports_tools: z.boolean().optional() }).optional(),
});

/** Resolves once llama-server has loaded the model. */
export async function serveModel(model: ModelFile): Promise<LocalServer> {
  const modelPath = await model.obtain();
  const program = await llamaProgram('llama-server');
  const probe = await listen(createServer());
  await probe.close();
  const origin = `http://127.0.0.1:${probe.port}`;
  // llama-server answers any web page that asks, unless it has a key.
  const apiKey = randomUUID();
  const log = cachePath('llama-server.log');
  await mkdir(cachePath(), { recursive: true });
  console.error(`Starting llama-server with ${model.name}…`);
  const options = {
    '--model': modelPath,
    '--host': '127.0.0.1',
    '--port': probe.port,
    '--ctx-size': CONTEXT_TOKENS,
    '--n-predict': REPLY_TOKENS,
    '--parallel': 1,
    '--temp': 0.2,
  };
  const server = execa(program, [...Object.entries(options).flat().map(String), '--jinja'], {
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
    const props = await propsOf(origin, apiKey);
    if (props) {
      const stop = (): Promise<void> => {
        server.kill();
        return exited;
      };
      const contextTokens = Math.max(2000, props.default_generation_settings.n_ctx - REPLY_TOKENS);
      // Finding this out from replies takes minutes of prose on a small computer.
      const callMode = props.chat_template_caps?.supports_tools === false ? 'json_schema' : null;
      return { endpoint: { baseUrl: `${origin}/v1`, apiKey, model: model.name, contextTokens, callMode }, stop };
    }
    await delay(250);
  }
  const lastLines = (await readFile(log, 'utf8')).trim().split('\n').slice(-5).join('\n');
  throw new Error(`llama-server could not load ${modelPath}. The end of ${log}:\n${lastLines}`);
}

/** Undefined until the model is loaded. */
async function propsOf(origin: string, apiKey: string): Promise<z.infer<typeof propsSchema> | undefined> {
  const props = await fetch(`${origin}/props`, { headers: { Authorization: `Bearer ${apiKey}` } })
    .then((response) => response.json())
    .catch(() => undefined);
  return propsSchema.safeParse(props).data;
}
