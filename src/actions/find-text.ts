import { ok } from '../result';
import { z } from '../zod';
import { defineAction } from './action';

export const findText = defineAction({
  name: 'find_text',
  description: 'Find text anywhere on the page, with context and usable indexes. Fast.',
  params: z.object({ text: z.string().min(1) }),
  effect: 'reads',
  async run({ text }, { browser, signal }) {
    const matches = await browser.findText(text, signal);
    return matches.ok ? ok({ message: matches.value }) : matches;
  },
});
