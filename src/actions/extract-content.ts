import { ok } from '../result';
import { z } from '../zod';
import { defineAction } from './action';

export const extractContent = defineAction({
  name: 'extract_content',
  description:
    'Read the whole page or PDF, off-screen parts too, and get what goal asks for. Slow; not for text in view.',
  params: z.object({ goal: z.string().min(1), part: z.number().int().min(1).optional() }),
  effect: 'reads',
  async run({ goal, part = 1 }, { browser, extract, signal }) {
    const document = await browser.readDocument(signal);
    if (!document.ok) return document;
    const answer = await extract(goal, document.value, part);
    return answer.ok ? ok({ message: answer.value, keep: true }) : answer;
  },
});
