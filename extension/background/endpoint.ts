import { testEndpoint } from '../../src/agent/test-endpoint';
import { createModel } from '../../src/llm/client';
import { type Dialect, dialectSchema, type Endpoint, endpointSchema } from '../../src/llm/endpoint';
import type { Model } from '../../src/llm/model';
import { listModels } from '../../src/llm/model-list';
import type { Notice } from '../../src/notice';
import type { Result } from '../../src/result';
import { dialects } from '../storage/dialects';
import { currentSettings } from './current-settings';
import { keepAlive } from './keep-alive';
import { Refusal } from './refusal';

const PATIENCE_MS = 300_000;

let testing = new AbortController();

export function hasModel(): boolean {
  const { baseUrl, model } = currentSettings();
  return Boolean(baseUrl.trim() && model.trim());
}

/** One client for as long as the endpoint's settings stay the same, since a client learns as it goes. */
export function modelSource(): () => Model {
  let last: { key: string; model: Model } | undefined;
  return () => {
    const endpoint = endpointSchema.parse(currentSettings());
    const key = JSON.stringify(endpoint);
    if (last?.key !== key) last = { key, model: createModel({ endpoint, dialects }) };
    return last.model;
  };
}

/** Learns from scratch, because the server's flags or context size may have changed. */
export async function testEndpointAfresh(endpoint: Endpoint): Promise<{ dialect: Dialect; ms: number }> {
  let learned = dialectSchema.parse({});
  const scratch = {
    load: async (): Promise<Dialect> => learned,
    save: async (_endpoint: Endpoint, dialect: Dialect): Promise<void> => {
      learned = dialect;
    },
  };
  const cancelled = testing.signal;
  const report = await ask((signal) =>
    testEndpoint(
      createModel({ endpoint, dialects: scratch }),
      endpoint.promptProfile,
      AbortSignal.any([signal, cancelled]),
    ),
  );
  await dialects.save(endpoint, learned);
  return report;
}

export function cancelTests(): void {
  testing.abort();
  testing = new AbortController();
}

export function modelsOf(endpoint: Endpoint): Promise<string[]> {
  return ask((signal) => listModels(endpoint, signal));
}

async function ask<Value>(request: (signal: AbortSignal) => Promise<Result<Value, Notice>>): Promise<Value> {
  const result = await request(AbortSignal.timeout(PATIENCE_MS)).finally(keepAlive());
  if (!result.ok) throw new Refusal(result.error);
  return result.value;
}
