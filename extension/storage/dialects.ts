import browser from 'webextension-polyfill';
import type { Dialect, DialectStore, Endpoint } from '../../src/llm/endpoint';
import { hashText } from '../../src/text';
import { DIALECT_VERSION, parseStoredDialect } from './dialect-format';

function keyOf({ baseUrl, model }: Endpoint): string {
  return `dialect:${hashText(`${baseUrl.trim()} ${model.trim()}`)}`;
}

// A step asks several times, on its way to the model.
const loaded = new Map<string, Dialect>();
browser.storage.local.onChanged.addListener((changes) => {
  for (const key of Object.keys(changes)) loaded.delete(key);
});

export const dialects: DialectStore & { forget(endpoint: Endpoint): Promise<void> } = {
  async load(endpoint): Promise<Dialect> {
    const key = keyOf(endpoint);
    const dialect = loaded.get(key) ?? (await read(key));
    loaded.set(key, dialect);
    return dialect;
  },
  async save(endpoint, dialect): Promise<void> {
    await browser.storage.local.set({ [keyOf(endpoint)]: { version: DIALECT_VERSION, dialect } });
    loaded.delete(keyOf(endpoint));
  },
  async forget(endpoint): Promise<void> {
    await browser.storage.local.remove(keyOf(endpoint));
    loaded.delete(keyOf(endpoint));
  },
};

async function read(key: string): Promise<Dialect> {
  return parseStoredDialect((await browser.storage.local.get(key))[key]);
}
