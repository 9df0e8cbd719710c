import { estimateTokens } from '../llm/tokens';
import { truncate } from '../text';
import type { History } from './history';

/** Of the room for history and page together, the page can always claim this much. */
const PAGE_SHARE = 0.6;
/** Compacting well below the limit leaves many steps in which requests share their prefix again. */
const SHARE_AFTER_COMPACTION = 0.5;
const SHARE_FOR_KEPT = 0.3;
const SMALLEST_ENTRY = 20;
const PAGE_CUT = '(The rest of this view is left out to fit your context. Scroll, or use find_text.)';
const ENTRY_CUT = ' (shortened to fit)';

export function historySection(history: History, room: number): string {
  return historyByReply(history, room).join('\n');
}

/** The section, cut before each of the model's replies, which is where the request for that reply had its history end. */
export function historyByReply({ entries, compacted }: History, room: number): string[] {
  if (!entries.length && !compacted) return [];
  const before = compacted?.beforeStep ?? 0;
  const earlier = compacted
    ? [
        `Steps before ${before} are left out, except for these results.`,
        ...shareOut(
          entries.filter(({ step }) => step < before).map(({ text }) => text),
          room * SHARE_FOR_KEPT,
        ),
        `Memory: ${compacted.memory}`,
      ]
    : [];
  const pieces = [['# History', ...earlier]];
  for (const [at, { text, event }] of entries.filter(({ step }) => step >= before).entries()) {
    if (at > 0 && (event.type === 'decided' || event.type === 'reply_rejected')) pieces.push([]);
    pieces.at(-1)?.push(text);
  }
  return pieces.map((lines) => lines.join('\n'));
}

/** The step to compact up to, if history and page no longer fit in `room` tokens. The latest step always stays. */
export function compactionPoint(history: History, pageText: string, room: number): number | undefined {
  const forHistory = room - Math.min(estimateTokens(pageText), room * PAGE_SHARE);
  if (estimateTokens(historySection(history, room)) <= forHistory) return undefined;
  let point = history.entries.at(-1)?.step ?? 0;
  let tokens = 0;
  for (const entry of history.entries.toReversed()) {
    tokens += estimateTokens(entry.text) + 1;
    if (tokens > (forHistory - room * SHARE_FOR_KEPT) * SHARE_AFTER_COMPACTION) break;
    point = Math.min(point, entry.step + 1);
  }
  return point > (history.compacted?.beforeStep ?? 1) ? point : undefined;
}

/** Cuts what compaction could not make fit, and says where it did. */
export function fitTogether(history: History, pageText: string, room: number): { history: string; page: string } {
  const whole = historySection(history, room);
  const forPage = Math.max(room * PAGE_SHARE, room - estimateTokens(whole));
  const page = estimateTokens(pageText) <= forPage ? pageText : cutAtLine(pageText, forPage);
  const forHistory = room - estimateTokens(page);
  if (estimateTokens(whole) <= forHistory) return { history: whole, page };
  return { history: shareOut(whole.split(/\n(?! )/), forHistory).join('\n'), page };
}

/** Shortens the longest texts until all fit. If even stubs would not fit, the oldest go. */
function shareOut(texts: string[], tokens: number): string[] {
  const sizeOf = (text: string): number => estimateTokens(text) + 1;
  if (texts.reduce((sum, text) => sum + sizeOf(text), 0) <= tokens) return texts;
  const most = Math.max(1, Math.floor(tokens / SMALLEST_ENTRY));
  const kept =
    texts.length > most
      ? [`(${texts.length - most + 1} older entries are left out.)`, ...texts.slice(texts.length - most + 1)]
      : texts;
  const sizes = kept.map(sizeOf).sort((a, b) => a - b);
  let left = tokens;
  let cap = Number.POSITIVE_INFINITY;
  for (const [at, size] of sizes.entries()) {
    const fairShare = left / (sizes.length - at);
    if (size > fairShare) {
      cap = fairShare;
      break;
    }
    left -= size;
  }
  return kept.map((text) => (sizeOf(text) <= cap ? text : cutToTokens(text, cap - sizeOf(ENTRY_CUT)) + ENTRY_CUT));
}

function cutAtLine(text: string, tokens: number): string {
  const cut = cutToTokens(text, tokens - estimateTokens(PAGE_CUT) - 1);
  return `${cut.slice(0, cut.lastIndexOf('\n') + 1)}${PAGE_CUT}`;
}

function cutToTokens(text: string, tokens: number): string {
  return truncate(text, lengthWithin(text, tokens - 1));
}

/** How many leading characters of `text` fit in `tokens`. */
export function lengthWithin(text: string, tokens: number): number {
  let length = Math.min(text.length, Math.max(0, Math.floor(tokens * 4)));
  for (
    let size = estimateTokens(text.slice(0, length));
    length > 0 && size > tokens;
    size = estimateTokens(text.slice(0, length))
  ) {
    length = Math.max(0, Math.min(length - 1, Math.floor((length * tokens) / size)));
  }
  return length;
}
