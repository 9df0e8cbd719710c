import { estimateTokens } from '../../src/llm/tokens';
import { type Answer, comply, refuse, type SeenRequest } from './endpoints';

// Stand-ins that cache and bill as the providers' caching guides say. Nothing expires, as in a task with no long pause.

interface Block {
  /** Everything up to and including it. */
  prefix: string;
  tokens: number;
  part: Record<string, unknown>;
}

export interface CacheRules {
  leastTokens: number;
  /** The blocks at which a prefix is looked up and stored, or why the request is refused. */
  places(blocks: Block[], body: SeenRequest['body']): { read: Block[]; write: Block[] } | string;
}

/** GPT-5.6 and later: a prefix matches only at a breakpoint, and the end of the request is one unless that is turned off. */
export const OPENAI: CacheRules = {
  leastTokens: 1024,
  places(blocks, body) {
    const implicit = body.prompt_cache_options?.mode === 'explicit' ? [] : blocks.slice(-1);
    const marked = [...blocks.filter(({ part }) => part.prompt_cache_breakpoint), ...implicit];
    return { read: marked.slice(-80), write: marked.slice(-4) };
  },
};

/** Nothing without a mark; from each mark, 20 blocks are searched backwards. The least size depends on the model. */
export function claude(leastTokens = 1024): CacheRules {
  return {
    leastTokens,
    places(blocks) {
      const marked = blocks.filter(({ part }) => part.cache_control);
      if (marked.length > 4) return 'A maximum of 4 blocks with cache_control may be provided.';
      if (blocks.some(({ part }) => part.text?.trim() === ''))
        return 'text content blocks must contain non-whitespace text';
      const read = marked.flatMap((block) => blocks.slice(0, blocks.indexOf(block) + 1).slice(-20));
      return { read, write: marked };
    },
  };
}

function blocksOf({ tools, messages }: SeenRequest['body']): Block[] {
  let prefix = JSON.stringify(tools ?? []);
  let tokens = estimateTokens(prefix);
  return messages.flatMap(({ role, content }) =>
    (typeof content === 'string' ? [{ text: content }] : content).map((part) => {
      prefix += JSON.stringify([role, part.text ?? part.image_url]);
      tokens += estimateTokens(part.text ?? '');
      return { prefix, tokens, part };
    }),
  );
}

export class Biller {
  /** `cost` is in uncached input tokens. */
  readonly bills: { input: number; cached: number; written: number; cost: number }[] = [];
  readonly #stored = new Set<string>();

  constructor(private readonly rules: CacheRules) {}

  /** Answers with `output`, and with the usage that the rules give. */
  answer({ body }: SeenRequest, output: unknown): Answer {
    const blocks = blocksOf(body);
    const places = this.rules.places(blocks, body);
    if (typeof places === 'string') return refuse(400, places);
    const input = blocks.at(-1)?.tokens ?? 0;
    const cached = Math.max(
      0,
      ...places.read.filter(({ prefix }) => this.#stored.has(prefix)).map(({ tokens }) => tokens),
    );
    const storing = places.write.filter(({ tokens }) => tokens >= this.rules.leastTokens);
    const written = Math.max(cached, ...storing.map(({ tokens }) => tokens)) - cached;
    for (const { prefix } of storing) this.#stored.add(prefix);
    this.bills.push({ input, cached, written, cost: input - cached - written + 0.1 * cached + 1.25 * written });
    const details = { cached_tokens: cached, cache_write_tokens: written };
    return comply(output, { usage: { prompt_tokens: input, completion_tokens: 100, prompt_tokens_details: details } });
  }

  total(field: keyof Biller['bills'][number]): number {
    return this.bills.reduce((sum, bill) => sum + bill[field], 0);
  }
}
