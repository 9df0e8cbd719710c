import { onTestFinished } from 'vitest';
import { createModel } from '../../src/llm/client';
import { type Dialect, dialectSchema, type Endpoint, endpointSchema } from '../../src/llm/endpoint';
import type { Exchange } from '../../src/llm/exchange';
import type { ModelProgress, Prompt } from '../../src/llm/model';
import { toPortableSchema } from '../../src/llm/portable-schema';
import type { RetryPolicy } from '../../src/llm/retry';
import { z } from '../../src/zod';
import { type Behaviour, startStandIn } from './endpoints';

// The model layer in Node, talking to a stand-in endpoint.

const index = z.number().int().min(0);
const actions = {
  done: z.object({ text: z.string(), success: z.boolean() }).describe('End the run'),
  click_element: z.object({ index, button: z.enum(['left', 'right']).optional() }),
  input_text: z.object({ index, text: z.string().describe('replaces the content') }),
  scroll_down: z.object({ amount: z.number().optional(), index: index.optional() }),
  wait: z.object({ seconds: z.number().optional() }),
  go_back: z.object({}),
};

export const SCHEMA = toPortableSchema(
  z.object({
    current_state: z.object({ evaluation_previous_goal: z.string(), memory: z.string(), next_goal: z.string() }),
    action: z.array(z.object(actions).partial()),
  }),
);
export const STATE = { evaluation_previous_goal: 'Opened', memory: 'Nothing yet', next_goal: 'Press "Save" 保存' };
export const OUTPUT = { current_state: STATE, action: [{ click_element: { index: 5 } }] };
export const PROMPT: Prompt = { system: 'You operate a browser.', user: '[5]<button>Save</button>' };
export const WITH_IMAGE: Prompt = { ...PROMPT, image: 'data:image/jpeg;base64,AAAA' };
export const KEY = 'sk-test-0123456789abcdef';

export async function connect(
  behave: Behaviour,
  settings: Partial<Endpoint> | ((origin: string) => Partial<Endpoint>) = {},
  retryPolicy: Partial<RetryPolicy> = {},
) {
  const server = await startStandIn(behave);
  onTestFinished(() => server.close());
  const given = typeof settings === 'function' ? settings(server.origin) : settings;
  const endpoint = endpointSchema.parse({ baseUrl: server.baseUrl, apiKey: KEY, model: 'some-model', ...given });

  let stored: unknown = {};
  const dialects = {
    load: async () => dialectSchema.parse(stored),
    save: async (_: Endpoint, dialect: Dialect) => {
      stored = JSON.parse(JSON.stringify(dialect));
    },
  };
  const newRun = () =>
    createModel({
      endpoint,
      dialects,
      // So that the stand-in can answer for a provider's own address.
      fetch: (url, init) => fetch(String(url).replace(/^https:\/\/[^/]+/, server.origin), init),
      retryPolicy: { backoffMs: [1, 1, 1, 1, 1], firstContactMs: [1, 1, 1], ...retryPolicy },
    });

  const stop = new AbortController();
  const exchanges: Exchange[] = [];
  const progress: ModelProgress[] = [];
  const context = {
    signal: stop.signal,
    onExchange: (exchange: Exchange) => exchanges.push(exchange),
    onProgress: (update: ModelProgress) => progress.push(update),
  };
  const model = newRun();
  return {
    requests: server.requests,
    endpoint,
    model,
    context,
    stop,
    exchanges,
    progress,
    stored: dialects.load,
    decide: (prompt = PROMPT) => model.decide(prompt, SCHEMA, context),
    decideInNewRun: (prompt = PROMPT) => newRun().decide(prompt, SCHEMA, context),
  };
}
