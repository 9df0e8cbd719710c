import { type Notice, notice } from '../notice';
import { fail, ok, type Result } from '../result';
import { z } from '../zod';
import { toApiError } from './api-error';
import { isAnthropic } from './base-url';
import { type Connection, openSdk, toConnection } from './connection';
import { dialectSchema, type Endpoint } from './endpoint';
import { causeOf, explainApiError, explainLoss } from './explain';
import { parseJson } from './json';
import { routeChangeFor } from './negotiate';
import { RecordingFetch } from './recording-fetch';

const TIME_LIMIT_MS = 15_000;

const modelsSchema = z.array(z.object({ id: z.string(), shutdown_date: z.string().optional().catch(undefined) }));
/** Ollama's list is null until a model is pulled, and some gateways send the bare array. */
const listSchema = z.union([
  modelsSchema,
  z.object({ data: modelsSchema.nullable() }).transform(({ data }) => data ?? []),
]);

const WANTS_ANTHROPIC_HEADERS = /anthropic-version|x-api-key|invalid bearer token/i;

/** The names that the endpoint offers, sorted, without those that it has shut down. Aborting rejects with the signal's reason. */
export async function listModels(endpoint: Endpoint, signal: AbortSignal): Promise<Result<string[], Notice>> {
  const connection = toConnection(endpoint);
  if (!connection.ok) return connection;
  const triedPaths = new Set<string>();
  let dialect = dialectSchema.parse({});
  let asAnthropic = isAnthropic(connection.value.url);
  for (;;) {
    const recording = new RecordingFetch(fetch);
    await openSdk(asAnthropic ? forAnthropic(connection.value) : connection.value, dialect, recording.fetch)
      .models.list({ signal: AbortSignal.any([signal, AbortSignal.timeout(TIME_LIMIT_MS)]) })
      .asResponse()
      .then((response) => response.text())
      // The recording holds more about a failure than the SDK's error does.
      .catch(() => {});
    signal.throwIfAborted();
    if (!recording.response) return fail(explainLoss(connection.value, 'unreachable'));

    const models = listSchema.safeParse(parseJson(recording.response.body)).data;
    if (models) return ok(namesOf(models));

    const error = toApiError(recording.response);
    if (!asAnthropic && WANTS_ANTHROPIC_HEADERS.test(error.text)) {
      asAnthropic = true;
      continue;
    }
    const change = routeChangeFor(error, connection.value, dialect, triedPaths);
    if (!change) {
      const unlisted = ['endpoint_not_found', 'endpoint_model_unknown'].includes(causeOf(error));
      return fail(unlisted ? notice('endpoint_no_model_list') : explainApiError(connection.value, error));
    }
    dialect = { ...dialect, ...change };
  }
}

function namesOf(models: z.infer<typeof modelsSchema>): string[] {
  const running = models.filter(({ shutdown_date = '' }) => !(Date.parse(shutdown_date) <= Date.now()));
  // Gemini lists `models/name`, and takes the name alone.
  return [...new Set(running.map(({ id }) => id.replace(/^models\/(?=gem)/, '')))].sort();
}

/** Anthropic's list is outside its compatibility layer: it has headers of its own, and pages of 20 by default. */
function forAnthropic({ url, headers, ...rest }: Connection): Connection {
  const key = /^Bearer (.+)/.exec(headers.authorization ?? '')?.[1];
  return {
    ...rest,
    url: { ...url, query: { limit: '1000', ...url.query } },
    headers: { 'anthropic-version': '2023-06-01', ...headers, ...(key && { 'x-api-key': key, authorization: null }) },
  };
}
