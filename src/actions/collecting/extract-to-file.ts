import Papa from 'papaparse';
import { appendRows, describeSheet, isTableName, readRunTable, type Sheet, tableFile } from '../../data/run-tables';
import type { PageDocument } from '../../page/snapshot';
import { failure, ok, type Result } from '../../result';
import { quote } from '../../text';
import { fold } from '../../text/fold';
import type { ActionContext, Report } from '../action';
import { csvName, fileFailure, fileSources } from '../file-reports';

const PREVIEW_LENGTH = 200;

function askForCsv(goal: string, columns: string[] | undefined): string {
  const header = columns ? `this header: ${Papa.unparse([columns])}` : 'a header, named as in the goal';
  return `${goal}\nAnswer only with CSV, one record a line, after ${header}. Quote values that hold commas. With no records, give only the header.`;
}

/** A row with too few or too many cells is refused, since its values may stand in the wrong columns. */
export function sheetIn(answer: string, known: string[] | undefined): Result<Sheet> {
  const csv = /```[a-z]*\n(.*?)```/s.exec(answer)?.[1] ?? answer;
  const { data, errors } = Papa.parse<string[]>(csv.trim(), { delimiter: ',', skipEmptyLines: 'greedy' });
  const lines = data.map((cells) => cells.map((cell) => cell.trim()));
  const [first = [], ...rest] = lines;
  const knownAs = (name: string): string | undefined => known?.find((column) => fold(column) === fold(name));
  // A lone line is a header, or a sentence which says that there is nothing.
  const isRecord = first.length > 1 && !/[.。]$/.test(csv.trim());
  const lacksHeader = known?.length === first.length && !first.some(knownAs) && (rest.length > 0 || isRecord);
  const sheet = lacksHeader
    ? { columns: known, rows: lines }
    : { columns: first.map((name) => knownAs(name) ?? name), rows: rest };
  const isRagged = errors.length > 0 || sheet.rows.some(({ length }) => length !== sheet.columns.length);
  const isForeign = known && sheet.rows.length > 0 && !sheet.columns.some(knownAs);
  return isRagged || isForeign || new Set(sheet.columns).size < sheet.columns.length
    ? failure(
        'error',
        'Nothing was saved: the extracted rows did not fit their columns. Name the columns in goal, and try again.',
      )
    : ok(sheet);
}

async function withRows(
  name: string,
  earlier: File | undefined,
  known: string[] | undefined,
  answers: string[],
): Promise<Result<{ file?: File; summary: string }>> {
  let [file, columns, added] = [earlier, known, 0];
  for (const answer of answers) {
    const sheet = sheetIn(answer, columns);
    if (!sheet.ok) return sheet;
    if (sheet.value.rows.length === 0) continue;
    const longer = file ? await appendRows(file, sheet.value) : ok(tableFile(name, sheet.value));
    if (!longer.ok) return longer;
    [file, columns, added] = [longer.value, columns ?? sheet.value.columns, added + sheet.value.rows.length];
  }
  if (!file || added === 0) return ok({ summary: 'found no rows, and added nothing' });
  const table = await readRunTable(file);
  return table.ok
    ? ok({ file, summary: `added ${added} to ${quote(name, 120)}, which has ${describeSheet(table.value)}` })
    : table;
}

async function withText(
  name: string,
  earlier: File | undefined,
  answers: string[],
): Promise<Result<{ file?: File; summary: string }>> {
  const text = `${answers.map((answer) => answer.trim()).join('\n')}\n`;
  const gap = earlier?.size && (await earlier.slice(-1).text()) !== '\n' ? '\n' : '';
  const file = new File([earlier ?? '', gap, text], name, {
    type: earlier?.type ?? (/\.md$/i.test(name) ? 'text/markdown' : 'text/plain'),
  });
  return ok({
    file,
    summary: `added ${text.length} characters to ${quote(name, 120)}, starting ${quote(text, PREVIEW_LENGTH)}`,
  });
}

/** Adds what the model extracts to a file, and tells only how much that was. */
export async function extractToFile(
  givenName: string,
  goal: string,
  document: PageDocument,
  firstPart: number,
  { extract, files }: ActionContext,
): Promise<Result<Report>> {
  const isTable = isTableName(givenName);
  const name = isTable ? csvName(givenName) : givenName;
  const earlier = await files.read(name);
  const table = isTable && earlier ? await readRunTable(earlier) : undefined;
  if (table?.ok === false) return fileFailure(table.error, files, [name]);
  const known = table?.value.columns;
  const extracted = await extract(isTable ? askForCsv(goal, known) : goal, document, firstPart);
  if (!extracted.ok) return extracted;
  const { pageTexts: answers = [], unread } = extracted.value;
  const added = await (isTable ? withRows(name, earlier, known, answers) : withText(name, earlier, answers));
  if (!added.ok) return added;
  const { file, summary } = added.value;
  if (file)
    await files.save(
      file,
      document.parts.map(({ url }) => url),
    );
  return ok({
    message: unread ? `${summary}\nINCOMPLETE: ${unread}` : summary,
    sources: fileSources(files, [name]),
    keep: true,
  });
}
