import { type Exchange, exchangeSchema } from '../../src/llm/exchange';
import { database, keysOfRun } from './database';

export async function saveExchange(runId: string, seq: number, exchange: Exchange): Promise<void> {
  const size = new TextEncoder().encode(exchange.request.body + (exchange.response?.body ?? '')).length;
  await (await database()).put('exchanges', { at: exchange.startedAt, size, exchange }, [runId, seq]);
}

/** Undefined once pruned. */
export async function readExchange(runId: string, seq: number): Promise<Exchange | undefined> {
  const stored = await (await database()).get('exchanges', [runId, seq]);
  return exchangeSchema.optional().parse(stored?.exchange);
}

export async function readExchanges(runId: string): Promise<Exchange[]> {
  const stored = await (await database()).getAll('exchanges', keysOfRun(runId));
  return stored.map(({ exchange }) => exchangeSchema.parse(exchange));
}

/** Keeps the newest exchanges that are younger than `since` and fit in `bytes`. */
export async function pruneExchanges({ since, bytes }: { since: number; bytes: number }): Promise<void> {
  const transaction = (await database()).transaction('exchanges', 'readwrite');
  let total = 0;
  let cursor = await transaction.store.index('age').openKeyCursor(null, 'prev');
  for (; cursor; cursor = await cursor.continue()) {
    const [at, size] = cursor.key;
    total += size;
    if (at < since || total > bytes) await transaction.store.delete(cursor.primaryKey);
  }
  await transaction.done;
}
