import type { Usage } from '../usage';
import type { Endpoint } from './endpoint';

/** What OpenAI and Anthropic charge for a token written to the cache, as a multiple of the input price. */
const CACHE_WRITE_RATE = 1.25;

/** In the currency of the prices, which are per million tokens. Without a price of their own, cached tokens cost as much as others. */
export function costOf(
  { input, cached, cacheWrite = 0, output }: Usage,
  prices: NonNullable<Endpoint['prices']>,
): number {
  const fresh = (input - cached - cacheWrite) * prices.input;
  const read = cached * (prices.cachedInput ?? prices.input);
  const written = cacheWrite * (prices.cacheWrite ?? prices.input * CACHE_WRITE_RATE);
  return (fresh + read + written + output * prices.output) / 1e6;
}
