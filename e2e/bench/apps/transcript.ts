import { z } from '../../../src/zod';
import type { Call } from '../meter';

const partsSchema = z.array(z.object({ text: z.string().default('[image]') }));
const requestSchema = z.object({
  messages: z.array(z.object({ role: z.string(), content: z.union([z.string(), partsSchema]).catch('') })),
});

/** A run's requests and replies for a person to read, without the fixed system message. */
export function transcriptOf(calls: Call[]): string {
  return calls
    .map(({ request, completion, cancelled }, at) => {
      const texts = requestSchema
        .parse(request)
        .messages.filter(({ role }) => role !== 'system')
        .flatMap(({ content }) => (typeof content === 'string' ? content : content.map(({ text }) => text)));
      const reply = cancelled ? '(cancelled)' : completion.generated;
      return `=== Request ${at + 1}\n${texts.join('\n')}\n=== Reply\n${reply}\n`;
    })
    .join('\n');
}
