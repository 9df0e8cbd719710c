import browser from 'webextension-polyfill';
import { z } from '../../src/zod';

const KEY = 'mcpClient';

/** The latest client, for as long as the browser runs. */
const recordSchema = z.object({
  session: z.string(),
  /** The latest run that it drove. */
  driven: z.string().optional(),
  /** The latest task or routine that it handed over. */
  handedOver: z.string().optional(),
});
export type ClientRecord = z.infer<typeof recordSchema>;

export async function readClientRecord(): Promise<ClientRecord | undefined> {
  return recordSchema.optional().parse((await browser.storage.session.get(KEY))[KEY]);
}

export function writeClientRecord(record: ClientRecord): Promise<void> {
  return browser.storage.session.set({ [KEY]: record });
}
