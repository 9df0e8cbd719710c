import { type Notice, notice } from '../notice';
import { fail, ok, type Result } from '../result';
import { z } from '../zod';
import { toApiError } from './api-error';
import { openSdk, toConnection } from './connection';
import { dialectSchema, type Endpoint } from './endpoint';
import { causeOf, explainApiError, explainLoss } from './explain';
import { parseJson } from './json';
import { routeChangeFor } from './negotiate';
import { RecordingFetch } from './recording-fetch';

const TIME_LIMIT_MS = 15_000;

const modelsSchema = z.array(z.object({ id: z.string() }));
/** Ollama's list is null until a model is pulled, and some gateways send the bare array. */
const listSchema = z.union([
  modelsSchema,
  z.object({ data: modelsSchema.nullable() }).transform(({ data }) => data ?? []),
]);

/** The names that the endpoint offers, sorted. Aborting rejects with the signal's reason. */
export async function listModels(endpoint: Endpoint, signal: AbortSignal): Promise<Result<string[], Notice>> {
  const connection = toConnection(endpoint);
  if (!connection.ok) return connection;
  const triedPaths = new Set<string>();
  let dialect = dialectSchema.parse({});
  for (;;) {
    const recording = new RecordingFetch(fetch);
    await openSdk(connection.value, dialect, recording.fetch)
      .models.list({ signal: AbortSignal.any([signal, AbortSignal.timeout(TIME_LIMIT_MS)]) })
      .asResponse()
      .then((response) => response.text())
      // The recording holds more about a failure than the SDK's error does.
      .catch(() => {});
    signal.throwIfAborted();
    if (!recording.response) return fail(explainLoss(connection.value, 'unreachable'));

    const models = listSchema.safeParse(parseJson(recording.response.body)).data;
    // Gemini lists `models/name`, and takes the name alone.
    if (models) return ok([...new Set(models.map(({ id }) => id.replace(/^models\/(?=gem)/, '')))].sort());

    const error = toApiError(recording.response);
    const change = routeChangeFor(error, connection.value, dialect, triedPaths);
    if (!change) {
      const unlisted = ['endpoint_not_found', 'endpoint_model_unknown'].includes(causeOf(error));
      return fail(unlisted ? notice('endpoint_no_model_list') : explainApiError(connection.value, error));
    }
    dialect = { ...dialect, ...change };
  }
}
