import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import type { Endpoint } from '../../src/llm/endpoint';
import { PROJECT_ROOT } from '../setup/cache';

export type Connection = Pick<Endpoint, 'baseUrl' | 'apiKey' | 'model'>;

export const ENV_FILE: string = join(PROJECT_ROOT, '.env');
export const OPENAI_URL = 'https://api.openai.com/v1';

/** Adds the variables of .env that the environment does not set already. */
export function loadEnvFile(path: string = ENV_FILE, env: NodeJS.ProcessEnv = process.env): void {
  if (!existsSync(path)) return;
  const bytes = readFileSync(path);
  // Windows PowerShell writes UTF-16, and Notepad may add a byte order mark. TextDecoder drops the mark.
  const content = new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes);
  for (const [name, value] of Object.entries(parseEnv(content))) env[name] ||= value;
}

/** The endpoint that the variables name, if they name one. Its model is '' when the server should be asked. */
export function connectionFrom(env: NodeJS.ProcessEnv): Connection | undefined {
  const read = (name: string): string => env[name]?.trim() ?? '';
  const baseUrl = read('OPENAI_BASE_URL') || read('OPENAI_API_BASE');
  const [apiKey, model] = [read('OPENAI_API_KEY'), read('OPENAI_MODEL')];
  if (!baseUrl && !apiKey) {
    if (model)
      throw new Error('OPENAI_MODEL is set, but neither OPENAI_API_KEY nor OPENAI_BASE_URL is. Set one of them.');
    return undefined;
  }
  return { baseUrl: baseUrl || OPENAI_URL, apiKey, model };
}
