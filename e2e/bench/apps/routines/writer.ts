import { mkdir, readFile, writeFile } from 'node:fs/promises';
import type { ControlValue } from '../../../../extension/messaging/control';
import type { Endpoint } from '../../../../src/llm/endpoint';
import { z } from '../../../../src/zod';
import { sendJson, startModel } from '../../../harness/model';
import { type Call, startMeter, upstreamOf } from '../../meter';

export type Saved = ControlValue<'routine.save'>;
type Save = (settings: Partial<Endpoint>) => Promise<Saved>;

/** Who writes the programs when routines are saved. */
export interface Writer {
  /** Names the folder of the results. */
  label: string;
  /** Calls `save` with the settings that reach this writer. `origin` is the app's. */
  during(id: string, origin: string, save: Save): Promise<{ saved: Saved; calls: Call[] }>;
}

const FOLDER = new URL('replies/', import.meta.url);
/** An app gets another port at each start. */
const HOST = '{app-host}';

const fileOf = (id: string): URL => new URL(`${id}.json`, FOLDER);

export const NO_ENDPOINT = { baseUrl: '', apiKey: '', model: '' };

export const noWriter: Writer = {
  label: 'literal',
  during: async (_id, _origin, save) => ({ saved: await save(NO_ENDPOINT), calls: [] }),
};

async function metered(endpoint: Pick<Endpoint, 'baseUrl' | 'apiKey' | 'model'>, save: Save) {
  const meter = await startMeter(upstreamOf(endpoint));
  const { calls, exhausted } = meter.beginEpisode(async () => true);
  // Only the meter holds the key.
  const saving = save({ baseUrl: meter.baseUrl, model: endpoint.model, apiKey: '' });
  const saved = await Promise.race([saving, exhausted.then(() => saving)]).finally(meter.close);
  return { saved, calls };
}

/** Keeps the model's replies, for `keptWriter`. */
export function modelWriter(endpoint: Endpoint): Writer {
  return {
    label: endpoint.model.replace(/[^\w.-]+/g, '_'),
    async during(id, origin, save) {
      const written = await metered(endpoint, save);
      const replies = written.calls
        .filter(({ cancelled }) => !cancelled)
        .map(({ completion }) => completion.content.replaceAll(new URL(origin).host, HOST));
      if (replies.length > 0) {
        await mkdir(FOLDER, { recursive: true });
        await writeFile(fileOf(id), `${JSON.stringify({ replies }, null, 2)}\n`);
      }
      return written;
    },
  };
}

const keptSchema = z.object({ replies: z.array(z.string()) });

/** Gives the replies that a model once gave, in their order. A routine that has none is saved with no model. */
export const keptWriter: Writer = {
  label: 'scripted',
  async during(id, origin, save) {
    const kept = await readFile(fileOf(id), 'utf8').catch(() => undefined);
    if (!kept) return noWriter.during(id, origin, save);
    const { replies } = keptSchema.parse(JSON.parse(kept));
    const model = await startModel();
    // If the check now refuses the last reply, it gets that one again until it gives up.
    model.extraction = () => {
      const content = (replies.length > 1 ? (replies.shift() as string) : replies[0]).replaceAll(
        HOST,
        new URL(origin).host,
      );
      return (response) => sendJson(response, 200, { choices: [{ message: { content }, finish_reason: 'stop' }] });
    };
    model.script = model.extraction;
    return metered({ baseUrl: model.url, model: 'scripted', apiKey: '' }, save).finally(model.close);
  },
};
