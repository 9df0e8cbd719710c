import type { Usage } from '../usage';
import type { Endpoint } from './endpoint';

/** In the currency of the prices, which are per million tokens. Without a price of their own, cached tokens cost as much as others. */
export function costOf(usage: Usage, prices: NonNullable<Endpoint['prices']>): number {
  const fresh = (usage.input - usage.cached) * prices.input;
  const cached = usage.cached * (prices.cachedInput ?? prices.input);
  return (fresh + cached + usage.output * prices.output) / 1e6;
}
