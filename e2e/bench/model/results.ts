import type { JsonObject } from '../../../src/llm/json';
import { z } from '../../../src/zod';
import { type Call, countSteps } from '../meter';
import { isValidReply } from './judge';

export const resultSchema = z.object({
  version: z.literal(1),
  agent: z.string(),
  task: z.string(),
  seed: z.number(),
  solved: z.boolean(),
  seconds: z.number(),
  calls: z.array(
    z.object({ inputTokens: z.number(), outputTokens: z.number(), valid: z.boolean(), cancelled: z.boolean() }),
  ),
});
export type EpisodeResult = z.infer<typeof resultSchema>;

/** What is kept of a call. The prompt and the reply are for a person who reads the file. */
export function recordOf({ request, completion, cancelled }: Call): EpisodeResult['calls'][number] & JsonObject {
  if (!completion.usage) throw new Error('The endpoint reported no token counts.');
  return {
    inputTokens: completion.usage.input,
    outputTokens: completion.usage.output,
    valid: isValidReply(request, completion),
    cancelled,
    prompt: Array.isArray(request.messages) ? request.messages.at(-1) : undefined,
    reply: completion.generated,
  };
}

const FEWEST_SUCCESSES = 5;

/** A Markdown table of the episodes that both agents have played. */
export function summarize(results: EpisodeResult[], [ourName, theirName]: [string, string]): string {
  const paired = (agent: string, other: string): EpisodeResult[] =>
    results.filter(
      (a) => a.agent === agent && results.some((b) => b.agent === other && b.task === a.task && b.seed === a.seed),
    );
  const [ours, theirs] = [totals(paired(ourName, theirName)), totals(paired(theirName, ourName))];
  if (ours.episodes === 0) return 'No episode has been played by both agents yet.';

  const row = (label: string, cell: (of: Totals) => string): string =>
    `| ${label} | ${cell(ours)} | ${cell(theirs)} | |`;
  const ratio = (label: string, value: (of: Totals) => number): string =>
    `| ${label} | ${figure(value(ours))} | ${figure(value(theirs))} | ${figure(value(ours) / value(theirs), 2)} |`;
  return [
    `| | ${ourName} | ${theirName} | Ratio |`,
    '| --- | --- | --- | --- |',
    row('Solved', (of) => `${of.solved} of ${of.episodes}`),
    row('Steps', (of) => figure(of.steps)),
    ratio('Tokens per step', (of) => of.tokens / of.steps),
    ratio('Of those, output', (of) => of.output / of.steps),
    ratio('Tokens per solved task', (of) => (of.solved ? of.tokens / of.solved : Number.NaN)),
    row('Invalid replies', (of) => `${of.invalid} (${figure((100 * of.invalid) / of.steps, 1)}%)`),
    ratio('Seconds per step, median', (of) => of.secondsPerStep),
    ...(Math.min(ours.solved, theirs.solved) < FEWEST_SUCCESSES
      ? ['', `A side has fewer than ${FEWEST_SUCCESSES} successes, so the comparison of success is inconclusive.`]
      : []),
  ].join('\n');
}

type Totals = Record<'episodes' | 'solved' | 'steps' | 'tokens' | 'output' | 'invalid' | 'secondsPerStep', number>;

function totals(results: EpisodeResult[]): Totals {
  const calls = results.flatMap((result) => result.calls);
  const paces = results.map((result) => result.seconds / countSteps(result.calls)).sort((a, b) => a - b);
  const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);
  return {
    episodes: results.length,
    solved: results.filter((result) => result.solved).length,
    steps: countSteps(calls),
    tokens: sum(calls.map((call) => call.inputTokens + call.outputTokens)),
    output: sum(calls.map((call) => call.outputTokens)),
    invalid: calls.filter((call) => !call.valid && !call.cancelled).length,
    // A mean would be ruled by the first episode, in which a local model reads the fixed prompt.
    secondsPerStep: paces[Math.floor(paces.length / 2)] ?? Number.NaN,
  };
}

function figure(value: number, digits = 0): string {
  return Number.isFinite(value)
    ? value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits })
    : '–';
}
