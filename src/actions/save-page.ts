import { ok } from '../result';
import { quote } from '../text';
import { z } from '../zod';
import { defineAction, fileName } from './action';

export const savePage = defineAction({
  name: 'save_page',
  description: 'As a PDF.',
  params: z.object({ name: fileName }),
  effect: 'reads',
  repeatable: true,
  label: 'save',
  step: { label: 'routine_step_save_file' },
  async run({ name }, { browser, files, signal }) {
    const printed = await browser.printPdf(signal);
    if (!printed.ok) return printed;
    const file = new File([printed.value.pdf], `${name.replace(/\.pdf$/i, '')}.pdf`, { type: 'application/pdf' });
    await files.save(file, printed.value.urls);
    return ok({ message: `saved ${quote(file.name, 130)}, which has ${file.size} bytes` });
  },
});
