// What the worker knows of MCP clients, for as long as the browser runs.
import browser from 'webextension-polyfill';
import { z } from '../../src/zod';

const KEY = 'mcpClients';
const MOST_CLIENTS = 20;

const recordSchema = z.object({
  session: z.string(),
  /** The latest run that it drove. */
  driven: z.string().optional(),
  /** The latest task or routine that it handed over. */
  handedOver: z.string().optional(),
  /** When the user last disconnected it. */
  disconnectedAt: z.number().optional(),
});
export type ClientRecord = z.infer<typeof recordSchema>;

/** The one that began a run last comes first. */
export async function readClientRecords(): Promise<ClientRecord[]> {
  return z.array(recordSchema).parse((await browser.storage.session.get(KEY))[KEY] ?? []);
}

export async function writeClientRecord(record: ClientRecord): Promise<void> {
  const others = (await readClientRecords()).filter(({ session }) => session !== record.session);
  await browser.storage.session.set({ [KEY]: [record, ...others].slice(0, MOST_CLIENTS) });
}

export async function markClientsDisconnected(): Promise<void> {
  const records = await readClientRecords();
  await browser.storage.session.set({ [KEY]: records.map((record) => ({ ...record, disconnectedAt: Date.now() })) });
}
