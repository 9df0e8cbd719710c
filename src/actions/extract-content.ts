import { z } from '../zod';
import { defineAction } from './action';

export const extractContent = defineAction({
  name: 'extract_content',
  description: 'Read the whole page or PDF and get what goal asks for. Slow; not for text in view.',
  params: z.object({ goal: z.string().min(1), part: z.number().int().min(1).optional() }),
  effect: 'reads',
  repeatable: true,
  label: ({ part }) => (Number(part) > 1 ? 'read_part' : 'read'),
  step: { label: 'routine_step_extract', text: { param: 'goal', is: 'lookup' }, informs: true },
  async run({ goal, part = 1 }, { browser, extract, signal }) {
    const document = await browser.readDocument(signal);
    if (!document.ok) return document;
    return extract(goal, document.value, part);
  },
});
