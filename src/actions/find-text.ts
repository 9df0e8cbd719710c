import { contentOf, sourcedTextsOf } from '../page/content';
import { renderLeftOut, renderLine } from '../page/render';
import { ok } from '../result';
import { quote } from '../text';
import { z } from '../zod';
import { defineAction } from './action';

export const findText = defineAction({
  name: 'find_text',
  description: 'Anywhere on the page, with context and indexes. Fast.',
  params: z.object({ text: z.string().min(1) }),
  effect: 'reads',
  repeatable: true,
  label: 'find',
  async run({ text }, { browser, files, signal }) {
    const matches = await browser.findText(text, signal);
    if (!matches.ok) return matches;
    const { lines, leftOut } = matches.value;
    const found = [...lines.map((line) => renderLine(line)), ...renderLeftOut(leftOut)];
    if (lines.every(({ kind }) => kind === 'frame')) found.unshift(`No match for ${quote(text, 100)}.`);
    const { texts, rows } = contentOf(matches.value, files.redact);
    return ok({
      message: found.join('\n'),
      pageTexts: texts,
      pageRows: rows,
      sources: sourcedTextsOf(matches.value),
    });
  },
});
