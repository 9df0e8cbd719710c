import { ok } from '../result';
import { z } from '../zod';
import { defineAction, fileName } from './action';

const TYPES: Record<string, string> = { csv: 'text/csv', json: 'application/json', md: 'text/markdown' };

export const saveFile = defineAction({
  name: 'save_file',
  description: 'Save a text file that the user can download.',
  params: z.object({ name: fileName, content: z.string(), append: z.boolean().optional() }),
  effect: 'stores',
  repeatable: true,
  label: ({ append }) => (append ? 'append' : 'save'),
  step: { label: 'routine_step_save_file', text: { param: 'content', is: 'file' } },
  misread: (_name, value) => (value === 'append' ? 'Use append: true.' : undefined),
  async run({ name, content, append }, { files }) {
    const earlier = append ? await files.read(name) : undefined;
    const type = TYPES[name.split('.').at(-1)?.toLowerCase() ?? ''] ?? 'text/plain';
    const file = new File([earlier ?? '', content], name, { type });
    await files.save(file);
    return ok({ message: `saved; the file has ${file.size} bytes` });
  },
});
