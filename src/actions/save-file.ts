import { appendCsv } from '../data/append-csv';
import { isTableName, NO_ROWS_TO_WORKBOOK } from '../data/run-tables';
import { failure, ok, type Result } from '../result';
import { z } from '../zod';
import { defineAction, fileName } from './action';

const TYPES: Record<string, string> = { csv: 'text/csv', json: 'application/json', md: 'text/markdown' };

async function appended(earlier: File, content: string, type: string): Promise<Result<File>> {
  if (/\.(xls[xm]?|ods)$/i.test(earlier.name)) return failure('invalid', NO_ROWS_TO_WORKBOOK);
  return isTableName(earlier.name)
    ? appendCsv(earlier, content)
    : ok(new File([earlier, content], earlier.name, { type }));
}

export const saveFile = defineAction({
  name: 'save_file',
  params: z.object({ name: fileName, content: z.string(), append: z.boolean().optional() }),
  effect: 'stores',
  repeatable: true,
  label: ({ append }) => (append ? 'append' : 'save'),
  step: { label: 'routine_step_save_file', text: { param: 'content', is: 'file' } },
  misread: (_name, value) => (value === 'append' ? 'Use append: true.' : undefined),
  async run({ name, content, append }, { files }) {
    const earlier = append ? await files.read(name) : undefined;
    const type = TYPES[name.split('.').at(-1)?.toLowerCase() ?? ''] ?? 'text/plain';
    const file = earlier ? await appended(earlier, content, type) : ok(new File([content], name, { type }));
    if (!file.ok) return file;
    await files.save(file.value);
    return ok({ message: `saved; the file has ${file.value.size} bytes` });
  },
});
