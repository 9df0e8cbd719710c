import { z } from '../zod';
import { defineAction, fileName } from './action';
import { extractToFile } from './collecting/extract-to-file';

export const extractContent = defineAction({
  name: 'extract_content',
  description:
    'Read the whole page or PDF and get what goal asks for. Slow; not for text in view. save_as adds it to a file.',
  params: z.object({ goal: z.string().min(1), part: z.number().int().min(1).optional(), save_as: fileName.optional() }),
  effect: 'reads',
  repeatable: true,
  label: ({ part }) => (Number(part) > 1 ? 'read_part' : 'read'),
  step: { label: 'routine_step_extract', text: { param: 'goal', is: 'lookup' }, informs: true },
  async run({ goal, part = 1, save_as }, context) {
    const { browser, extract, signal } = context;
    const document = await browser.readDocument(signal);
    if (!document.ok) return document;
    if (save_as) return extractToFile(save_as, goal, document.value, part, context);
    return extract(goal, document.value, part);
  },
});
