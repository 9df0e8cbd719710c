import type { ChatCompletionContentPartText } from 'openai/resources/chat/completions';
import type { Usage } from '../usage';
import { isAnthropic } from './base-url';
import type { Connection } from './connection';
import type { Dialect } from './endpoint';
import type { JsonObject } from './json';

// Most endpoints cache any prefix that they have seen, and get plain messages. OpenAI from GPT-5.6 on, and Claude,
// reuse a prefix only where a content part is marked, and charge extra for what they store.

export type CacheMarker = NonNullable<Dialect['cacheMarker']>;

const MARKS: Record<CacheMarker, JsonObject> = {
  prompt_cache_breakpoint: { prompt_cache_breakpoint: { mode: 'explicit' } },
  cache_control: { cache_control: { type: 'ephemeral' } },
  none: {},
};
/** Both providers write four marks a request at most, and the system message has one. */
const MOST_MARKS = 3;
const OPENAI_HOST = /^https:\/\/(([\w-]+\.)?api\.openai\.com|[\w-]+\.openai\.azure\.com)$/;

export function cacheMarkerFor({ endpoint, url }: Connection, { cacheMarker }: Dialect): CacheMarker {
  if (cacheMarker) return cacheMarker;
  if (OPENAI_HOST.test(url.origin)) return 'prompt_cache_breakpoint';
  // Gateways pass the mark on to Claude, but Anthropic's own compatibility layer caches nothing.
  return /claude/i.test(endpoint.model) && !isAnthropic(url) ? 'cache_control' : 'none';
}

/** An endpoint that bills a cache write for an unmarked request has stored it whole, page included, where no later one can hit. */
export function withLearnedMarker(connection: Connection, dialect: Dialect, usage: Usage | undefined): Dialect {
  const wastes = usage?.cacheWrite && !dialect.cacheMarker && cacheMarkerFor(connection, dialect) === 'none';
  return wastes ? { ...dialect, cacheMarker: 'prompt_cache_breakpoint' } : dialect;
}

/** Without this, OpenAI also stores the page at the end of every request, at the higher price. */
export function cacheFields(marker: CacheMarker): JsonObject {
  return marker === 'prompt_cache_breakpoint' ? { prompt_cache_options: { mode: 'explicit' } } : {};
}

/**
 * `text` cut at each of `ends`, with the last few marked: the newest to be written, and those before it to be read.
 * Older cuts stay, because a cached prefix must match part for part.
 */
export function markedParts(text: string, ends: number[], marker: CacheMarker): ChatCompletionContentPartText[] {
  const parts = [...ends, text.length].map(
    (end, at): ChatCompletionContentPartText => ({
      type: 'text',
      text: text.slice(ends[at - 1] ?? 0, end),
      ...(at < ends.length && at >= ends.length - MOST_MARKS && MARKS[marker]),
    }),
  );
  return parts.filter((part) => part.text);
}
