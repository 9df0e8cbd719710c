import { appendFile } from 'node:fs/promises';
import { endpointSchema } from '../../src/llm/endpoint';
import { messageOf } from '../../src/result';
import { formatSize, type ModelFile, withModel } from '../local-model/model-file';
import { serveModel } from '../local-model/server';
import type { Control } from '../setup/control';
import { ask, confirm, hasTerminal } from '../setup/terminal';
import { beforeExit } from './cleanup';
import { defaultModel } from './default-model';
import { type Connection, connectionFrom, ENV_FILE, OPENAI_URL } from './environment';
import type { Options } from './options';

/** The endpoint to use, starting a local one if need be. Undefined leaves the choice to the side panel. */
export async function chooseModel(options: Options): Promise<Connection | undefined> {
  const configured = options.local ? undefined : connectionFrom(process.env);
  if (configured) return { ...configured, model: options.model ?? configured.model };
  try {
    return await withModel(options.model, (model) => offer(model, options));
  } catch (error) {
    if (options.task || options.model) throw error;
    console.error(`${messageOf(error)}\nGoing on without a model: choose one in the side panel.`);
    return undefined;
  }
}

async function offer(model: ModelFile, { task }: Options): Promise<Connection | undefined> {
  if (model.downloadBytes > 0) {
    console.error(
      `Tabhand can run ${model.name} on this computer, after one download of ${formatSize(model.downloadBytes)}.`,
    );
    const choices = `Enter: download it · k: use an API key instead${task ? '' : ' · p: choose a model in the side panel'}\n`;
    if (hasTerminal()) console.error(choices);
    while (hasTerminal()) {
      const choice = (await ask('Your choice: ')).toLowerCase();
      if (choice === 'k') return askForKey();
      if (choice === 'p' && !task) return undefined;
      if (choice === '') break;
    }
  }
  const server = await serveModel(model);
  beforeExit(server.stop);
  return server.endpoint;
}

async function askForKey(): Promise<Connection> {
  const baseUrl = (await ask(`Base URL [${OPENAI_URL}]: `)) || OPENAI_URL;
  const apiKey = await ask('API key (not shown): ', { hidden: true });
  const model = await ask(baseUrl === OPENAI_URL ? 'Model [a small, current one]: ' : 'Model: ');
  if (await confirm('Save these in .env, which git ignores?')) {
    const lines = `\nOPENAI_BASE_URL='${baseUrl}'\nOPENAI_API_KEY='${apiKey}'\nOPENAI_MODEL='${model}'\n`;
    await appendFile(ENV_FILE, lines, { mode: 0o600 });
  }
  return { baseUrl, apiKey, model };
}

/** Hands the endpoint to the extension. */
export async function connect(control: Control, connection: Connection): Promise<void> {
  // Headers and limits that the profile holds for another endpoint must not go to this one.
  const endpoint = endpointSchema.parse(connection);
  if (!endpoint.model) {
    const models = await control('endpoint.models', { endpoint }).catch((error: Error) => {
      throw new Error(`OPENAI_MODEL is not set, and the endpoint did not list its models: ${error.message}`);
    });
    endpoint.model = defaultModel(models);
  }
  const current = await control('settings.get', {});
  const known = current.baseUrl === endpoint.baseUrl && current.model === endpoint.model;
  await control('settings.update', { settings: known ? { apiKey: endpoint.apiKey } : endpoint });
  console.error(`Model: ${endpoint.model}`);
}
