import { readText } from '../data/parsing';
import { describeRemarks, readRunTables, tableFile } from '../data/run-tables';
import { failure, ok, type Result } from '../result';
import { blockQuote, quote } from '../text';
import { splitAtLines } from '../text/parts';
import { z } from '../zod';
import { type ActionContext, defineAction } from './action';
import { fileFailure, fileSources, noSuchFile } from './file-reports';
import { pickPart } from './pick-part';

const PART_LENGTH = 8000;

async function workbookText(file: File): Promise<Result<string>> {
  const sheets = await readRunTables(file);
  if (!sheets.ok) return sheets;
  const texts = sheets.value.map(async (sheet) =>
    [`Sheet ${sheet.sheetName ?? ''}`, describeRemarks(sheet.remarks), await tableFile('', sheet).text()]
      .filter(Boolean)
      .join('\n'),
  );
  return ok((await Promise.all(texts)).join('\n'));
}

async function textOf(file: File, { files, signal }: ActionContext): Promise<Result<string>> {
  // A site may send a PDF under any name, and an error page under a PDF's.
  if ((await file.slice(0, 5).text()) === '%PDF-') return files.pdfText(file, signal);
  if (/\.xlsx$/i.test(file.name)) return workbookText(file);
  const text = await readText(file);
  return text.includes('\0')
    ? failure('unavailable', `${quote(file.name, 120)} is not text, CSV, XLSX or PDF, so it can only be uploaded.`)
    : ok(text);
}

export const readFile = defineAction({
  name: 'read_file',
  description: 'Text, table or PDF.',
  params: z.object({ name: z.string(), part: z.number().int().min(1).optional() }),
  effect: 'none',
  repeatable: true,
  label: 'read_file',
  step: { label: 'routine_step_read_file', informs: true, usesFiles: 'named' },
  async run({ name, part = 1 }, context) {
    const { files } = context;
    const file = await files.read(name);
    if (!file) return noSuchFile(files);
    const text = await textOf(file, context);
    if (!text.ok) return fileFailure(text.error, files, [name]);
    // Before it is split, or a secret could be cut in two.
    const parts = splitAtLines(files.redact(text.value), () => PART_LENGTH);
    if (parts.length === 0) return ok({ message: 'the file is empty' });
    const picked = pickPart(parts, part, 'file');
    if (!picked.ok) return picked;
    const shown = picked.value.text.trimEnd();
    const heading = parts.length > 1 ? `part ${part} of ${parts.length}:` : 'the whole file:';
    return ok({
      message: `${heading}\n${blockQuote(shown)}${picked.value.unread}`,
      pageTexts: [shown],
      sources: fileSources(files, [name]),
    });
  },
});
