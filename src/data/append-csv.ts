// Adds the rows that a model wrote as text to a CSV or TSV file.
import Papa from 'papaparse';
import { failure, ok, type Result } from '../result';
import { quote } from '../text';
import { mediaType } from './encodings';
import { columnKey, findHeader } from './header';
import { readText } from './parsing';
import { splitLines } from './read-table';
import { appendRows, inEnglish, isOwnTable, readRunTable } from './run-tables';

function parse(content: string, delimiter: string): Papa.ParseResult<string[]> {
  return Papa.parse<string[]>(content.replace(/\r\n?/g, '\n'), { delimiter, newline: '\n', skipEmptyLines: 'greedy' });
}

/** The content's rows in the order of `columns`. The model may repeat the header, and may use another delimiter. */
function rowsFor(columns: string[], content: string, delimiter: string): Result<string[][]> {
  const readings = [delimiter, ',', '\t', ';'].map((each) => parse(content, each));
  const { data, errors } =
    readings.find((reading) => reading.data.every(({ length }) => length === columns.length)) ??
    readings.find((reading) => (reading.data[0]?.length ?? 0) > 1) ??
    parse(content, delimiter);
  if (errors.length > 0) return failure('invalid', 'Nothing was added: a quotation mark in the content is not closed.');
  const keys = columns.map(columnKey);
  const [first = [], ...others] = data;
  const firstKeys = first.map(columnKey);
  const isHeader = first.length > 0 && firstKeys.every((key) => keys.includes(key));
  const wide = data.find((cells) => cells.length > (isHeader ? first : columns).length);
  if (wide)
    return failure(
      'invalid',
      `Nothing was added: the row ${quote(wide.join(delimiter), 120)} has more cells than the table has columns (${columns.length}). Put quotation marks around a value that holds the separator.`,
    );
  if (!isHeader) return ok(data);
  if (firstKeys.join() === keys.join()) return ok(others);
  return ok(others.map((cells) => keys.map((key) => cells[firstKeys.indexOf(key)] ?? '')));
}

async function appendToOwn(file: File, content: string): Promise<Result<File>> {
  const table = await readRunTable(file);
  if (!table.ok) return table;
  const { columns } = table.value;
  const rows = rowsFor(columns, content, ',');
  return rows.ok ? appendRows(file, { columns, rows: rows.value }) : rows;
}

/** The earlier text stays as it is, and becomes UTF-8. */
export async function appendCsv(file: File, content: string): Promise<Result<File>> {
  if (isOwnTable(file)) return appendToOwn(file, content);
  const earlier = await readText(file);
  const newline = /\r\n?|\n/.exec(earlier)?.[0] ?? '\n';
  const ended = earlier === '' || /[\r\n]$/.test(earlier) ? earlier : earlier + newline;
  const joined = (text: string): Result<File> => ok(new File([ended, text], file.name, { type: mediaType(file) }));
  const split = splitLines(earlier, []);
  if (!split.ok) return failure('invalid', `Nothing was added to ${file.name}. ${inEnglish(split.error)}`);
  const { lines, delimiter } = split.value;
  const { names } = findHeader(lines, []);
  if (names.length <= 1) {
    const [first = '', ...others] = content.split('\n');
    return joined(names[0] && first.trim() === names[0] ? others.join('\n') : content);
  }
  const rows = rowsFor(names, content, delimiter);
  if (!rows.ok) return rows;
  const padded = rows.value.map((cells) => names.map((_name, at) => cells[at] ?? ''));
  return joined(padded.length > 0 ? Papa.unparse(padded, { delimiter, newline }) + newline : '');
}
