import browser from 'webextension-polyfill';
import { type Dialect, type DialectStore, dialectSchema, type Endpoint } from '../../src/llm/endpoint';
import { hashText } from '../../src/text';
import { z } from '../../src/zod';

const FORMAT_VERSION = 1;
const storedSchema = z.object({ version: z.literal(FORMAT_VERSION), dialect: dialectSchema });

function keyOf({ baseUrl, model }: Endpoint): string {
  return `dialect:${hashText(`${baseUrl.trim()} ${model.trim()}`)}`;
}

export const dialects: DialectStore & { forget(endpoint: Endpoint): Promise<void> } = {
  async load(endpoint): Promise<Dialect> {
    const key = keyOf(endpoint);
    const stored = storedSchema.safeParse((await browser.storage.local.get(key))[key]);
    return stored.data?.dialect ?? dialectSchema.parse({});
  },
  save: (endpoint, dialect) => browser.storage.local.set({ [keyOf(endpoint)]: { version: FORMAT_VERSION, dialect } }),
  forget: (endpoint) => browser.storage.local.remove(keyOf(endpoint)),
};
