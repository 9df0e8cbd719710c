import type { Endpoint } from './endpoint';
import type { Usage } from './exchange';

export const NO_USAGE: Usage = { input: 0, cached: 0, output: 0, estimated: false };

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    input: a.input + b.input,
    cached: a.cached + b.cached,
    output: a.output + b.output,
    estimated: a.estimated || b.estimated,
  };
}

/** In the currency of the prices, which are per million tokens. Without a price of their own, cached tokens cost as much as others. */
export function costOf(usage: Usage, prices: NonNullable<Endpoint['prices']>): number {
  const fresh = (usage.input - usage.cached) * prices.input;
  const cached = usage.cached * (prices.cachedInput ?? prices.input);
  return (fresh + cached + usage.output * prices.output) / 1e6;
}
