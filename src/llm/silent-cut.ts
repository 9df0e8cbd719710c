import type { Completion } from './completion';
import type { Prompt } from './model';
import { estimateTokens } from './tokens';

// Ollama cuts a prompt that is too long without an error. The only trace is the token count that it reports.

/** Context sizes are multiples of these. Behind a gateway fewer are suspected, since some report made-up counts. */
const STEPS = { ollama: [1024, 1000], other: [2048] };
/** A cut prompt keeps a few tokens more or fewer than the context holds. */
const SLACK = 5;
/** No tokenizer packs a request this tightly. */
const MOST_CHARACTERS_A_TOKEN = 5;
/** What was sent, as a multiple of the count. An exactly round count is suspect sooner, since the estimate may be low. */
const LEAST_GAP = { near: 1.1, exact: 0.8 };
/** Newer versions keep half of the context and two or three tokens, so what was sent is about twice the count, or more. */
const HALVING = { extra: [2, 3], leastGap: 1.6 };

/** The context size, if the count is a round size and too low for what was sent. An honest count can be both by chance. */
export function suspectedLimit(sent: string, { usage, fingerprint }: Completion): number | undefined {
  if (!usage) return undefined;
  const { input } = usage;
  const isOllama = fingerprint === 'fp_ollama';
  const size = STEPS[isOllama ? 'ollama' : 'other']
    .map((step) => Math.round(input / step) * step)
    .find((round) => round > 0 && Math.abs(input - round) <= SLACK);
  const gap = input === size ? LEAST_GAP.exact : LEAST_GAP.near;
  const least = isOllama ? estimateTokens(sent) / gap : sent.length / MOST_CHARACTERS_A_TOKEN;
  if (!size || least <= input) return undefined;
  return HALVING.extra.includes(input - size) && estimateTokens(sent) > input * HALVING.leastGap ? size * 2 : size;
}

/** A prompt that settles the suspicion: an honest count grows with it, and a cut one stays the same. */
export function lengthened(prompt: Prompt): Prompt {
  return { ...prompt, user: `${prompt.user}\n${'and so on, '.repeat(10)}` };
}
